-- Turns the JSON that a hook printed into a handler's reply, and says what such a reply holds. The client passes over
-- fields that are unknown or in the wrong place, where a handler would fail, so those are left out.

local hook = require "luahook"

local REFUSALS <const> = { deny = true, ask = true, defer = true }
local REWRITES <const> = { "updatedInput", "updatedToolOutput", "updatedMCPToolOutput" }

---@class luahook.script.fields
local M = {}

---@param value any
---@return boolean
local function is_object(value) return type(value) == "table" and hook.json.encode(value):sub(1, 1) == "{" end

---@param reply table
---@param source table
---@param names table<string, true>
local function copy(reply, source, names)
  for name in pairs(names) do
    reply[name] = source[name]
  end
end

---@param reply table
---@param specific any
---@param rules luahook.script.Rules
---@return string? problem
local function read_specific(reply, specific, rules)
  if specific == nil then return nil end
  if not is_object(specific) then return "`hookSpecificOutput` must be an object" end
  if rules.specific.behavior then
    if type(specific.decision) == "table" then copy(reply, specific.decision, rules.specific) end
    if reply.behavior == nil then return "`hookSpecificOutput` needs a `decision` with a `behavior`" end
  else
    copy(reply, specific, rules.specific)
  end
  if specific.hookEventName ~= rules.event then return ('`hookEventName` must be "%s"'):format(rules.event) end
end

---@param answer table
---@param rules luahook.script.Rules
---@return table reply With all fields flat.
---@return string? problem What would make the client discard the answer, short of a field's type.
function M.read(answer, rules)
  local reply = {}
  copy(reply, answer, rules.common)
  if not rules.can_refuse or rules.specific.behavior then reply.decision = nil end
  -- The client misses a refusal at this level, though nothing else can be meant.
  if rules.specific.permissionDecision and REFUSALS[answer.permissionDecision] then
    reply.permissionDecision = answer.permissionDecision
    reply.permissionDecisionReason = answer.permissionDecisionReason
  end
  local problem = read_specific(reply, answer.hookSpecificOutput, rules)
  if rules.is_async then
    reply = { additionalContext = reply.additionalContext, systemMessage = reply.systemMessage }
  end
  return reply, problem
end

---@param ... any
---@return string? text The first that is text, and not empty.
local function first_text(...)
  for index = 1, select("#", ...) do
    local value = select(index, ...)
    if type(value) == "string" and value ~= "" then return value end
  end
end

---@param reply table Its fields may have any type.
---@return table? refusal A valid reply that holds only the refusal or question, if there is one.
function M.refusal(reply)
  local reason = first_text(reply.deny, reply.permissionDecisionReason, reply.message, reply.reason)
  if reply.deny or reply.decision == "block" or reply.permissionDecision == "deny" or reply.behavior == "deny" then
    return { deny = reason or "" }
  end
  if REFUSALS[reply.permissionDecision] then return { ask = reason or "" } end
  if reply.continue == false then return { continue = false, stopReason = first_text(reply.stopReason) } end
end

---@param reply table
---@return boolean
function M.rewrites(reply)
  for _, name in ipairs(REWRITES) do
    if reply[name] ~= nil then return true end
  end
  return false
end

---@param reply table
---@return table reply
function M.without_approval(reply)
  if reply.decision == "approve" then reply.decision = nil end
  if reply.permissionDecision == "allow" then reply.permissionDecision = nil end
  if reply.behavior == "allow" then reply.behavior = nil end
  return reply
end

return M
