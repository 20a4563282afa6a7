local command_line = require "luahook.cli.command_line"
local hook = require "luahook"
local journal = require "luahook.cli.journal"
local lists = require "luahook.lists"
local places = require "luahook.cli.place"
local terminal = require "luahook.cli.terminal"
local verdicts = require "luahook.cli.verdicts"

local USUAL_COUNT <const> = 5

---@param record luahook.WhyRecord
---@return string path With its directory, as a worktree has a file of the same name that does not run.
local function file_of(record) return terminal.short(record.directory .. "/" .. record.handler) end

---@param record luahook.WhyRecord
local function show_way_out(record)
  if record.exception then
    terminal.say("  To make an exception, add this to the end of the settings in %s:", file_of(record))
    terminal.quote("    ", record.exception)
    if record.exception:find("*", 1, true) and (record.call or ""):find("[redacted ", 1, true) then
      terminal.say "  A * in that line may stand for a redacted word. If that word is no secret, write it in its place."
    end
  elseif record.verdict ~= "failed" then
    local settings = terminal.short(record.directory .. "/luahook.json")
    terminal.say("  To switch the handler off, list it under `disabled` in %s, which you may have to create:", settings)
    terminal.say('    { "disabled": [%s] }', hook.json.encode(record.handler))
  end
end

---@param record luahook.WhyRecord
local function show(record)
  local event = terminal.format("%s%s", record.event, record.tool and " " .. record.tool or "")
  io.stdout:write(journal.date(record.time), "  ", verdicts.column(record.verdict), "  ", event, "\n")
  terminal.quote("  call:     ", record.call)
  terminal.quote("  in:       ", record.cwd)
  terminal.quote("  handler:  ", file_of(record))
  terminal.quote("  rule:     ", record.rule)
  terminal.quote("  reason:   ", record.reason)
  show_way_out(record)
end

---Both the project's scripts directory and the user's own may have stopped a call that was made here.
---@param options table<string, any>
---@return fun(record: luahook.WhyRecord): boolean
local function filter_for(options)
  if options.all then return journal.from(nil) end
  local place = places.nearest(options)
  local is_from_nearest = journal.from(place.directory)
  if options.dir then return is_from_nearest end
  local project = hook.path.real(place.project)
  return function(record)
    if is_from_nearest(record) then return true end
    return hook.path.inside(project, hook.path.real(record.cwd)) ~= nil
  end
end

---@param options table<string, any>
local function run(options)
  command_line.one_of(options, { "all", "dir" })
  local count, is_wanted, records = command_line.count(options, "lines") or USUAL_COUNT, filter_for(options), {}
  for record in journal.backward "why" do
    if #records >= count then break end
    if is_wanted(record) then table.insert(records, record) end
  end
  for index, record in ipairs(lists.reverse(records)) do
    if options.json then
      terminal.json(record)
    else
      if index > 1 then terminal.say "" end
      show(record)
    end
  end
  if not records[1] and not options.json then
    terminal.say(
      "No handler has refused or questioned a call%s.",
      options.all and "" or " here. For other projects, add --all"
    )
  end
end

---@type luahook.cli.Command
return {
  summary = "Show the latest refusals and questions, and how to make an exception",
  description = [[
Prints each call that a handler refused or asked about, the latest last: where it was made, the handler, its rule and
reason, and the line that would let such a call pass. Secrets are redacted before any of this is kept.]],
  options = {
    { name = "lines", short = "n", value = "COUNT", help = "How many; default 5" },
    places.options.dir,
    { name = "all", help = "Every project and scripts directory" },
    { name = "json", help = "Print a JSON object a line" },
  },
  example = "luahook why\nluahook why -n 1 --json",
  run = run,
}
