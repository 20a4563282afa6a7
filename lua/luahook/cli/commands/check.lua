local hook = require "luahook"
local places = require "luahook.cli.place"
local registration = require "luahook.cli.registration"
local settings = require "luahook.cli.settings"
local terminal = require "luahook.cli.terminal"

---@class luahook.cli.Finding
---@field level "error"|"warning" An error keeps a hook from working; a warning may.
---@field where string
---@field problem string
---@field fix string

---@alias luahook.cli.Report fun(level: "error"|"warning", where: string, problem: string, fix: string)

---@return luahook.cli.Finding[] findings
---@return luahook.cli.Report report Adds to them, each once.
local function collector()
  local findings, seen = hook.json.array {}, {}
  return findings,
    function(level, where, problem, fix)
      if seen[where .. problem] then return end
      seen[where .. problem] = true
      findings[#findings + 1] = { level = level, where = where, problem = problem, fix = fix }
    end
end

---@param place luahook.cli.Place
---@param report luahook.cli.Report
---@return integer handlers How many were loaded.
local function examine(place, report)
  local files = settings.files(place)
  local survey = places.is_folder(place.directory) and require "luahook.cli.survey"(place) or nil
  if not survey then
    report("error", terminal.short(place.directory), "there is no such directory", "run `luahook init`")
  end
  require "luahook.cli.check.settings"(files, place.client, report)
  local registered = require "luahook.cli.check.registrations"(files, place, survey, report)
  if not survey then return 0 end
  if places.is_pack(place.directory) then require "luahook.cli.check.pack"(place, report) end
  if place.client.check then place.client.check(survey, place, files, registration.files(place), report) end
  return require "luahook.cli.check.scripts"(survey, place, registered, report)
end

---@param finding luahook.cli.Finding
local function show(finding)
  local level = terminal.paint(finding.level == "error" and "red" or "yellow", finding.level)
  io.stdout:write(level, terminal.format(": %s: %s\n  fix: %s\n", finding.where, finding.problem, finding.fix))
end

---@param options table<string, any>
---@return integer? status
local function run(options)
  local place, findings, report = registration.place(options), collector()
  local handlers, counts = examine(place, report), { error = 0, warning = 0 }
  for _, finding in ipairs(findings) do
    counts[finding.level] = counts[finding.level] + 1
    if not options.json then show(finding) end
  end
  local failed = counts.error > 0 or options.strict and counts.warning > 0
  if options.json then
    terminal.json { ok = not failed, directory = place.directory, handlers = handlers, findings = findings }
  else
    local tally = terminal.count(counts.error, "error") .. ", " .. terminal.count(counts.warning, "warning")
    local directory = terminal.short(place.directory)
    terminal.say("%s: %s; %s", directory, terminal.count(handlers, "handler"), findings[1] and tally or "all is well")
  end
  if failed then return terminal.FAILURE end
end

---@type luahook.cli.Command
return {
  summary = "Find out why a hook would not fire",
  description = [[
Loads every handler, reads the agent's settings, and starts luahook as they register it, on an event that no handler
takes. Each finding comes with its fix. Nothing is changed, and nobody else's hook is run.

The exit status is 1 if there is an error.]],
  options = {
    places.options.dir,
    places.options.client,
    { name = "strict", help = "Fail on warnings too" },
    { name = "json", help = "Print one JSON object" },
  },
  example = "luahook check",
  run = run,
}
