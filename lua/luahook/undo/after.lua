-- Once a call has run, cuts its record down to what it really changed, so that a later change by the user is never
-- taken for the call's doing. If it has deleted work, the user is told how to get that back.

local hook = require "luahook"
local native = require "luahook.native.undo"
local records = require "luahook.undo.records"

local LOCK_SECONDS <const> = 2

---Such a call may do its damage after this event.
---@param event table
---@return boolean
local function is_still_running(event)
  if event.tool_input.run_in_background == true then return true end
  local response = type(event.tool_response) == "table" and event.tool_response or {}
  if response.backgroundTaskId or response.taskId then return true end
  for _, effect in ipairs(hook.effects()) do
    if effect.command and effect.command.background then return true end
  end
  return false
end

---@param store luahook.undo.Store
---@param key string
---@return luahook.undo.Record?
local function record_with(store, key)
  for record in records.recent(store) do
    if record.key == key then return record end
  end
end

---@param event table
---@param key string
---@return { systemMessage: string }? reply
return function(event, key)
  local store <close> = native.open(hook.now() + LOCK_SECONDS)
  local record = store and record_with(store, key)
  if not store or not record or record.ran then return nil end
  native.mark(record.name, "ran")
  if not is_still_running(event) then store:keep_only_changed(record.name) end
  local count, first = store:lost_work(record.name, record.discards ~= nil)
  if not first then return nil end
  local text = "luahook: that call %s %s. `luahook undo --id %d` brings %s back."
  local verb = record.discards and "discarded changes to" or "deleted"
  local what = require("luahook.undo.words").first_of(first, count)
  return { systemMessage = text:format(verb, what, record.id, (count > 1 or record.discards) and "them" or "it") }
end
