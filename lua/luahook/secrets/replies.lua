-- What redaction by value says after a tool has run: the new output where the client takes one, else a message.
local known = require "luahook.secrets.known"

local EXPLANATION <const> = "Secret values in this output were replaced with marks: %s. The files and variables still "
  .. "hold the real values. Never write a mark in place of one: use the variable, and leave its line as it is."

---@class luahook.secrets.replies
local M = {}

local MOST_NAMED <const> = 10

---@param names string[]
---@return string
local function listed(names)
  local text = table.concat(names, ", ", 1, math.min(#names, MOST_NAMED))
  return #names > MOST_NAMED and ("%s and %d more"):format(text, #names - MOST_NAMED) or text
end

---@param names string[]
---@param cause string
---@return table reply
local function tell_user(names, cause)
  local message = "luahook: the model has seen the value of %s, because %s. If that matters, replace the secret."
  return { systemMessage = message:format(listed(names), cause) }
end

---@param event table
---@return table? reply
function M.to_output(event)
  local output, names = known.redact(event.tool_response)
  if not names[1] then return nil end
  if event.client == "hawa" then return tell_user(names, "this agent lets no hook change a tool's output") end
  return { rewrite = output, context = EXPLANATION:format(listed(names)) }
end

---@param event table
---@return table? reply
function M.to_failure(event)
  local output, names = known.redact(event.error)
  if not names[1] then return nil end
  -- Gemini CLI shows the model a block's reason in place of the output.
  if event.client == "gemini" then return { block = output, context = EXPLANATION:format(listed(names)) } end
  return tell_user(names, "no hook can change the output of a failed call")
end

return M
