local command_line = require "luahook.cli.command_line"
local history = require "luahook.cli.undo.history"
local hook = require "luahook"
local list = require "luahook.cli.undo.list"
local lists = require "luahook.lists"
local native = require "luahook.native.undo"
local plans = require "luahook.cli.undo.plan"
local renames = require "luahook.cli.undo.renames"
local restore = require "luahook.cli.undo.restore"
local targets = require "luahook.undo.targets"
local terminal = require "luahook.cli.terminal"

local LOCK_SECONDS <const> = 60
local UNITS <const> = { k = 1 << 10, m = 1 << 20, g = 1 << 30, t = 1 << 40 }

---@param record luahook.undo.Record
---@return string moment To follow "as they were".
local function moment_of(record)
  if record.kind == "prompt" then return "at the prompt of " .. list.when(record) end
  return ("before `%s` (%s)"):format(hook.clip(list.title(record), 80), list.when(record))
end

---@param plan luahook.cli.undo.Plan
---@param outcome luahook.cli.undo.Outcome
local function report(plan, outcome)
  if outcome.restored[1] then
    terminal.say("Put back, as %s %s:", outcome.restored[2] and "they were" or "it was", moment_of(plan.record))
    list.say_some(outcome.restored, terminal.short)
  end
  if outcome.removed[1] then
    terminal.say("Removed what was not there %s:", moment_of(plan.record))
    list.say_some(outcome.removed, terminal.short)
  end
  if next(outcome.problems) then
    terminal.say "Could not put back:"
    local function describe(path) return ("%s: %s"):format(terminal.short(path), outcome.problems[path]) end
    list.say_some(lists.keys(outcome.problems), describe)
  end
  if outcome.id and (outcome.restored[1] or outcome.removed[1]) then
    terminal.say("To take this back: luahook undo --id %d", outcome.id)
  end
end

---@param store luahook.undo.Store
---@param plan luahook.cli.undo.Plan
---@return boolean is_whole Everything is back.
local function carry_out(store, plan)
  local outcome = { restored = {}, removed = {}, problems = {} }
  if plan.put[1] or plan.remove[1] then outcome = restore(store, plan) end
  report(plan, outcome)
  local lost = lists.filter(plan.left_out, function(item) return store:compare(item) ~= "same" end)
  if lost[1] then
    terminal.say("These have changed, and were not saved %s:", moment_of(plan.record))
    list.say_some(lost, function(item) return list.left_out(item.path, item.state) end)
  end
  plan.is_done = next(outcome.problems) == nil
  return not (next(outcome.problems) or lost[1])
end

---@param store luahook.undo.Store
---@param record luahook.undo.Record
---@param all luahook.undo.Record[]
---@return boolean is_whole
local function undo_record(store, record, all)
  local is_whole, finds_something = true, false
  for _, plan in ipairs(history.plans_for_call(store, record, all)) do
    finds_something = finds_something or plan.put[1] ~= nil or plan.remove[1] ~= nil
    is_whole = carry_out(store, plan) and is_whole
    if plan.is_done and plan.record.kind == "call" then native.mark(plan.record.name, "undone") end
  end
  if is_whole and not finds_something then terminal.say("Nothing differs from how it was %s.", moment_of(record)) end
  return is_whole
end

---@param here luahook.undo.Record[]
---@return luahook.undo.Record?
local function checkpoint_in(here) return lists.find(here, history.is_current_checkpoint) end

---@param store luahook.undo.Store
---@param here luahook.undo.Record[]
---@return boolean is_whole
local function undo_call(store, here)
  local record = history.latest_damaging_call(store, here)
  if record then return undo_record(store, record, here) end
  local checkpoint = checkpoint_in(here)
  local changed = lists.map(
    checkpoint and plans.of(store, checkpoint).put or {},
    function(item) return item.difference ~= "time" and item.path end
  )
  if not changed[1] then
    return terminal.fail "no call here is left to undo; `luahook undo --list` shows what is saved"
  end
  terminal.say "These have changed since the latest prompt, but not through a call that luahook could follow:"
  list.say_some(changed, terminal.short)
  return terminal.fail "nothing was put back; use `luahook undo PATH` for some, or `luahook undo --turn` for all"
end

---@param store luahook.undo.Store
---@param here luahook.undo.Record[]
---@return boolean is_whole
local function undo_turn(store, here)
  local record = checkpoint_in(here)
  if not record then
    return terminal.fail "no prompt in this folder has a checkpoint; `luahook undo --list` shows what is saved"
  end
  if record.missed then
    local text = "the latest prompt has no checkpoint; `luahook undo --id %d` goes back to the prompt of %s"
    return terminal.fail(text, record.id, list.when(record))
  end
  local plan = plans.of(store, record)
  plans.add_new_files(store, plan)
  if not plans.has_damage(plan) then
    terminal.say("No saved file has changed since the prompt of %s. For earlier turns, see --list.", list.when(record))
  end
  return carry_out(store, plan)
end

---@param operand string
---@return string
local function real_path(operand) return hook.path.real(hook.path.resolve(operand)) end

---The latest version of a folder may be a call's, which holds only a part of it.
---@param store luahook.undo.Store
---@param all luahook.undo.Record[]
---@param path string
local function say_what_is_still_missing(store, all, path)
  local checkpoint =
    checkpoint_in(lists.filter(all, function(record) return hook.path.inside(record.project, path) ~= nil end))
  if not checkpoint then return end
  local plan = plans.of(store, checkpoint, path)
  plans.keep_only_missing(plan)
  if not plan.put[1] then return end
  terminal.say "These were there at the latest prompt, and are still missing. Name them to put them back too:"
  list.say_some(plan.put, function(item) return terminal.short(item.path) end)
end

---@param store luahook.undo.Store
---@param all luahook.undo.Record[]
---@param operands string[]
---@return boolean is_whole
local function undo_paths(store, all, operands)
  local chosen, is_whole = {}, true
  for _, operand in ipairs(operands) do
    local path = targets.locate(hook.path.resolve(operand))
    local plan = history.latest_version(store, all, path) or history.latest_version(store, all, hook.path.real(path))
    if not plan then
      terminal.fail("%s has no other saved version, so nothing was put back; see `luahook undo --list`", operand)
    end
    chosen[#chosen + 1] = plan
  end
  for _, plan in ipairs(chosen) do
    is_whole = carry_out(store, plan) and is_whole
  end
  for _, operand in ipairs(is_whole and operands or {}) do
    say_what_is_still_missing(store, all, real_path(operand))
  end
  return is_whole
end

---@param all luahook.undo.Record[]
---@param id string
---@return luahook.undo.Record
local function record_with(all, id)
  local record = lists.find(all, function(each) return each.id == tonumber(id) end)
  return record or terminal.fail("nothing is saved under the number %s; see `luahook undo --list`", id)
end

---@param text string?
---@return integer? bytes
local function read_size(text)
  if not text then return nil end
  local number, unit = text:lower():match "^%s*([%d.]+)%s*([kmgt])i?b?%s*$"
  local bytes = (tonumber(number or "") or 0) * (UNITS[unit] or 0)
  if bytes < 64 << 10 or bytes > 1 << 50 then
    terminal.misuse("--max-size takes a size of at least 64K, such as 500M or 10G, not `%s`", text)
  end
  return math.floor(bytes)
end

---@param text string?
---@return integer? seconds
local function read_days(text)
  if not text then return nil end
  local days = tonumber(text)
  if not days or days <= 0 or days > 3650 then
    terminal.misuse("--keep-days takes a number above 0 and up to 3650, not `%s`", text)
  end
  return math.ceil(days * list.DAY)
end

---@param options table<string, any>
---@param operands string[]
local function check_usage(options, operands)
  local action = command_line.one_of(options, { "turn", "id", "list", "forget", "max-size" })
  if options.keep_days and action ~= "max-size" then
    action = command_line.one_of(options, { "turn", "id", "list", "forget", "keep-days" })
  end
  if action and operands[1] then terminal.misuse("--%s takes no path", action) end
  if lists.set(operands)[""] then terminal.misuse "a path is empty; for the current folder, use `.`" end
  if (options.json or options.all) and not options.list then terminal.misuse "--json and --all go with --list" end
end

---@param options table<string, any>
---@param operands string[]
---@return integer? status
local function run(options, operands)
  check_usage(options, operands)
  local most_bytes, keep_seconds = read_size(options.max_size), read_days(options.keep_days)
  local store <close> = terminal.must(native.open(hook.now() + LOCK_SECONDS))
  if options.forget then
    terminal.must(store:empty())
    return terminal.say "Emptied the undo store, for all projects."
  end
  if most_bytes or keep_seconds then
    local status = store:status()
    terminal.must(store:set_limits(most_bytes or status.most_bytes, keep_seconds or status.keep_seconds))
    return list.say_limits(store)
  end
  store:sweep()
  local all = history.all(store)
  renames.follow(all, lists.map(lists.extend({ hook.cwd }, operands), real_path))
  if options.list then return list.run(store, options.all and all or history.here(all), options) end
  local is_whole
  if options.id then
    is_whole = undo_record(store, record_with(all, options.id), all)
  elseif operands[1] then
    is_whole = undo_paths(store, all, operands)
  else
    is_whole = (options.turn and undo_turn or undo_call)(store, history.here(all))
  end
  return is_whole and 0 or terminal.FAILURE
end

---@type luahook.cli.Command
return {
  summary = "Bring back what an agent overwrote or deleted",
  operands = "[PATH...]",
  description = [[
Puts back what the latest damaging call in this project overwrote or deleted. Run it again to go one call further
back. With paths, it puts back the latest saved version of each that differs from what is there.

It first saves what it replaces, so it asks no questions and can itself be undone. It changes nothing in git.]],
  options = {
    { name = "turn", help = "Put the project's files back as they were at the latest prompt" },
    { name = "id", value = "NUMBER", help = "Put back what is saved under this number" },
    { name = "list", help = "List what is saved for this project, and what was left out" },
    { name = "all", help = "With --list: for all projects" },
    { name = "json", help = "With --list: print one JSON object" },
    { name = "max-size", value = "SIZE", help = "Set how large the store may grow, such as 10G" },
    { name = "keep-days", value = "DAYS", help = "Set how long things are kept" },
    { name = "forget", help = "Empty the store, for all projects" },
  },
  example = "luahook undo\nluahook undo data/app.db\nluahook undo --turn",
  run = run,
}
