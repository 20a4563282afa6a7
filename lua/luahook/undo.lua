-- Saves what an agent is about to destroy, for `luahook undo`. This module is only the front: most calls destroy
-- nothing, and they must not pay for loading the rest, which is in undo/.

---Saves what an agent is about to destroy, for `luahook undo`.
---@class luahook.undo
local M = {}

---@class luahook.UndoOptions
---@field seconds number? How long each of its steps may take.

---`run` is called once for each effect, but a call is dealt with as a whole.
local has_seen_call = false

---@param effect luahook.Effect
---@return boolean
local function finds_something(effect)
  local kind = effect.path and effect.how ~= "create" and require("luahook.native.files").entry(effect.path)
  return kind == "file" or kind == "directory" or kind == "link"
end

---@param options luahook.UndoOptions?
---@param name string
---@return number? seconds
local function seconds_in(options, name)
  return options and require("luahook.arguments").options(options, name, { seconds = "number" }).seconds
end

---For PreToolUse. Saves what the current call would overwrite or delete.
---@param event table
---@param effect? luahook.Effect From the `effect` key. If it finds nothing on the disk, nothing more is done for it.
---@param options? luahook.UndoOptions The default is 10 seconds.
---@return { ask: string }? reply Where the call would lose something that could not be saved.
function M.before_call(event, effect, options)
  if has_seen_call or effect and not finds_something(effect) then return nil end
  has_seen_call = true
  return require "luahook.undo.before"(event, seconds_in(options, "undo.before_call"))
end

---For PostToolUse and PostToolUseFailure. Notes that the current call has run, if something was saved for it.
---@param event table
---@return { systemMessage: string }? reply Where it has deleted work.
function M.after_call(event)
  local native = require "luahook.native.undo"
  local key = native.call_key()
  if not native.take_call(key) then return nil end
  return require "luahook.undo.after"(event, key)
end

---For UserPromptSubmit. Saves the project's files, less by-products and what git can bring back.
---@param event table
---@param options? luahook.UndoOptions The default is half a second.
---@return { systemMessage: string }? reply Where no checkpoint could be made.
function M.checkpoint(event, options)
  -- The client sends this by itself, in the middle of what the user takes for one turn.
  if tostring(event.prompt):find "^%s*<task%-notification>" then return nil end
  return require("luahook.undo.checkpoint").save(seconds_in(options, "undo.checkpoint"))
end

---Whether PreToolUse/undo.lua is in force in this directory, and will either save all that the effect loses or ask.
---It reads no file and starts no process.
---@param effect luahook.Effect
---@return boolean
function M.saves(effect)
  if not effect.path or not require("luahook.native.undo").is_in_force() then return false end
  return not finds_something(effect) or require("luahook.undo.targets").is_promised(effect)
end

return M
