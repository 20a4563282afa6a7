local command_line = require "luahook.cli.command_line"
local hook = require "luahook"
local journal = require "luahook.cli.journal"
local lists = require "luahook.lists"
local places = require "luahook.cli.place"
local rehearse = require "luahook.cli.rehearsal"
local schema = require "luahook.cli.schema"
local start_progress = require "luahook.cli.progress"
local terminal = require "luahook.cli.terminal"
local verdicts = require "luahook.cli.verdicts"

local SHOWN <const> = 100

---@param directory string
---@param options table<string, any>
---@return table[] records The oldest first.
local function records_of(directory, options)
  local is_from, source = journal.from(directory), journal.backward "events"
  local name, left =
    options.event and schema.event(options.event).name, command_line.count(options, "last") or math.huge
  return lists.reversed(function()
    left = left - 1
    for record in source do
      if left < 0 then return nil end
      if is_from(record) and (not name or name == record.name) then return record end
    end
  end)
end

---@param lines luahook.cli.Line[]
---@return table<string, string> verdicts By handler, of those that had an opinion.
local function opinions(lines)
  local found = {}
  for _, line in ipairs(lines) do
    if line.verdict ~= "none" and line.verdict ~= "skipped" then found[line.handler or ""] = line.verdict end
  end
  return found
end

---@param before luahook.cli.Line[]
---@param after luahook.cli.Line[]
---@return { handler: string, before: string, after: string }[]
local function differences(before, after)
  local old, new = opinions(before), opinions(after)
  return lists.map(
    lists.keys(lists.set(lists.extend(lists.keys(old), lists.keys(new)))),
    function(name)
      return old[name] ~= new[name] and { handler = name, before = old[name] or "none", after = new[name] or "none" }
    end
  )
end

---@param rehearsal luahook.cli.Rehearsal
---@param record table
---@return table? change Nil where the verdict stands, even if another handler now gives it.
local function replay(rehearsal, record)
  rehearsal:enter(record.project)
  local lines = rehearsal:run(hook.json.encode(record.event), {}).lines
  local before, after = verdicts.strongest(record.handlers), verdicts.strongest(lines)
  if before == after then return nil end
  local handlers = differences(record.handlers, lines)
  return { time = record.time, event = record.event, before = before, after = after, handlers = handlers }
end

---@param place luahook.cli.Place
---@param records table[]
---@return table[] changes
local function replay_all(place, records)
  local rehearsal <close> = rehearse(place)
  local progress <close> = start_progress()
  local changes = hook.json.array {}
  for number, record in ipairs(records) do
    progress:count("Replaying event", number, #records)
    changes[#changes + 1] = replay(rehearsal, record)
  end
  return changes
end

---@param change table
local function show(change)
  local event = change.event
  local input = type(event.tool_input) == "table" and event.tool_input or {}
  local subject = hook.clip(tostring(input.command or input.file_path or event.prompt or event.source or ""), SHOWN)
  terminal.say("%s  %s  %s", journal.date(change.time), event.tool_name or event.hook_event_name, subject)
  terminal.say("  %s -> %s", change.before, change.after)
  for _, handler in ipairs(change.handlers) do
    terminal.say("    %s: %s -> %s", handler.handler, handler.before, handler.after)
  end
end

---@param options table<string, any>
---@return integer? status
local function run(options)
  local place = places.existing(options)
  local records = records_of(options.from and hook.path.resolve(options.from) or place.directory, options)
  if not records[1] then
    terminal.fail(
      'no such events are recorded; to record them, put "record": true in %s/luahook.json',
      terminal.short(place.directory)
    )
  end
  local whole = lists.filter(records, function(record) return record.event ~= nil end)
  local changes = replay_all(place, whole)
  if options.json then
    terminal.json { replayed = #whole, too_large = #records - #whole, changes = changes }
  else
    for _, change in ipairs(changes) do
      show(change)
    end
    local omitted = #whole < #records and ("; %d too large to have been recorded"):format(#records - #whole) or ""
    terminal.say(
      "%s replayed, %s changed%s",
      terminal.count(#whole, "event"),
      terminal.count(#changes, "verdict"),
      omitted
    )
  end
  if changes[1] then return terminal.FAILURE end
end

---@type luahook.cli.Command
return {
  summary = "Run recorded events through today's scripts, and show which verdicts change",
  description = [[
Events hold secrets, so they are recorded only where the directory's luahook.json has "record": true. They are
replayed in order, on an empty state that is thrown away. No tool call is made, but the handlers do run.

The exit status is 1 if a verdict changed.]],
  options = {
    { name = "last", short = "n", value = "COUNT", help = "Only the latest events" },
    { name = "event", value = "NAME", help = "Only this event" },
    places.options.dir,
    { name = "from", value = "DIR", help = "Take the events that were recorded for this other directory" },
    { name = "json", help = "Print one JSON object" },
  },
  example = "luahook replay --event PreToolUse",
  run = run,
}
