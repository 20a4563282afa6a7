-- What redaction by value says about text that is on its way to the model. It gives the new text where the client takes
-- one. Elsewhere it holds the text back, and where even that is impossible, it tells the user.
local hook = require "luahook"
local known = require "luahook.secrets.known"
local lists = require "luahook.lists"

local SHOWN <const> = require("luahook.redaction").SHOWN_BY_FAILED_CALLS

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
  if event.client ~= "claude" then return tell_user(names, "no hook can change the output of a failed call") end
  hook.state.session.update(SHOWN, function(shown)
    shown = shown or {}
    shown[event.tool_use_id or ""] = names
    return shown
  end)
  local message = "luahook: a failed call has printed the value of %s, and no hook can change that output."
  return { systemMessage = message:format(listed(names)) }
end

---@param event table
---@param shown table<string, string[]> The names of secrets, by the call that printed them.
---@return table? reply
function M.to_batch(event, shown)
  local names = {}
  for _, call in ipairs(event.tool_calls) do
    lists.extend(names, shown[call.tool_use_id] or {})
  end
  if not names[1] then return nil end
  -- A subagent's calls may be waiting for a batch of their own.
  hook.state.session.update(SHOWN, function(waiting)
    for _, call in ipairs(event.tool_calls) do
      waiting[call.tool_use_id] = nil
    end
    return next(waiting) and waiting or nil
  end)
  local reason = "luahook ended the turn before the model saw the value of %s. To keep it from the model, use /rewind "
    .. "or /clear. If you go on without that, it is sent with your next prompt."
  return { continue = false, stopReason = reason:format(listed(lists.keys(lists.set(names)))) }
end

---@param report string
---@return table? reply
function M.to_report(report)
  local redacted, names = known.redact(report)
  if not names[1] then return nil end
  local reason = "luahook kept a background task's report from the model, because it holds the value of %s:\n%s"
  return { block = reason:format(listed(names), redacted), suppressOriginalPrompt = true }
end

---@param prompt string
---@return table? reply
function M.to_mentions(prompt)
  local attachment, names = require "luahook.secrets.mentions"(prompt)
  if not attachment then return nil end
  local reason = "luahook did not send this prompt, because it attaches %s, which holds the value of %s. "
    .. "Name the file without the @. The agent can then read it with its secrets taken out."
  return { block = reason:format(hook.clip(attachment, 200), listed(names)) }
end

return M
