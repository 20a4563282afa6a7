local hook = require "luahook"
local importing = require "luahook.cli.import.entries"
local lists = require "luahook.lists"
local places = require "luahook.cli.place"
local registration = require "luahook.cli.registration"
local session = require "luahook.cli.session"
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

---The folder in which a session starts has settings of its own, which may switch every hook off.
---@param place luahook.cli.Place
---@param report luahook.cli.Report
local function examine_start(place, report)
  local start = session.start(place)
  if not places.same(start, place.project) then
    local files = settings.files { directory = place.directory, project = start, client = place.client }
    require "luahook.cli.check.settings"(files, place.client, report)
  end
  if place.passed_over then
    local problem = ("a session that starts here runs %s, and not this directory"):format(place.directory)
    local fix = "make your changes there, or check this one with `--dir`"
    report("warning", terminal.short(place.passed_over), problem, fix)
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

---@param findings luahook.cli.Finding[]
---@param level string
---@return integer
local function count(findings, level)
  return #lists.map(findings, function(finding) return finding.level == level end)
end

---@param directory { directory: string, handlers: integer }
---@param findings luahook.cli.Finding[] Those that its examination added.
local function show_directory(directory, findings)
  for _, finding in ipairs(findings) do
    show(finding)
  end
  local errors = terminal.count(count(findings, "error"), "error")
  local warnings = terminal.count(count(findings, "warning"), "warning")
  local tally = findings[1] and errors .. ", " .. warnings or "all is well"
  terminal.say("%s: %s; %s", terminal.short(directory.directory), terminal.count(directory.handlers, "handler"), tally)
end

---@param options table<string, any>
---@return integer? status
local function run(options)
  local findings, report = collector()
  local directories = {}
  for index, place in ipairs(session.places(options)) do
    local before = #findings
    examine_start(place, report)
    directories[index] = { directory = place.directory, handlers = examine(place, report) }
    if not options.json then show_directory(directories[index], table.move(findings, before + 1, #findings, 1, {})) end
    local registered = registration.find(place)
    local importable, advice = importing.advice(place, registered ~= nil and registered.scope == "user")
    directories[index].importable = importable
    if advice and not options.json then terminal.say("%s", advice) end
  end
  local failed = count(findings, "error") > 0 or options.strict and findings[1] ~= nil
  if options.json then
    terminal.json {
      ok = not failed,
      directory = directories[1].directory,
      handlers = directories[1].handlers,
      directories = directories,
      findings = findings,
    }
  end
  if failed then return terminal.FAILURE end
end

---@type luahook.cli.Command
return {
  summary = "Find out why a hook would not fire",
  description = [[
Says whether your hooks will fire in a session that starts in this folder. It loads every handler of the project's
directory and yours, reads the agent's settings, and starts luahook as they register it, on an event that no handler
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
