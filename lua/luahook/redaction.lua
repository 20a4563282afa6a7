-- The handlers that keep the project's secrets from the model by their values. Those that seldom have anything
-- to search load the rest only then, as they run around every tool call.

---@class luahook.redaction
local M = {}

---The key in the session's state under which the names of secrets wait for PostToolBatch, by the id of their call.
M.SHOWN_BY_FAILED_CALLS = "luahook.redaction.shown"

---@param value any
---@return boolean
local function has_mark(value)
  if type(value) == "string" then return value:find("[redacted ", 1, true) ~= nil end
  if type(value) ~= "table" then return false end
  for _, item in pairs(value) do
    if has_mark(item) then return true end
  end
  return false
end

---The handler for PostToolUse, which replaces each secret in the output with a mark.
---@return table handler
function M.output()
  return {
    rewrites = true,
    run = require("luahook.secrets.replies").to_output,
  }
end

---The handler for PostToolUseFailure, where the output cannot be rewritten.
---@return function handler
function M.failure() return require("luahook.secrets.replies").to_failure end

---The handler for PostToolBatch, the last event before the output of a failed call is sent to the model.
---@return function handler
function M.batch()
  return function(event)
    local shown = require("luahook.state").session.get(M.SHOWN_BY_FAILED_CALLS)
    if shown then return require("luahook.secrets.replies").to_batch(event, shown) end
  end
end

---The handler for UserPromptSubmit, which also gets the reports of background tasks, such as the Monitor tool's lines.
---@return function handler
function M.prompt()
  return function(event)
    local prompt = event.prompt or ""
    if prompt:find "^%s*<task%-notification>" then return require("luahook.secrets.replies").to_report(prompt) end
    -- Codex CLI attaches no file for a mention.
    if event.client == "codex" or not prompt:find("@", 1, true) then return nil end
    return require("luahook.secrets.replies").to_mentions(prompt)
  end
end

---The handler for PreToolUse, which refuses a call that would put a mark in place of a secret.
---@return function handler
function M.input()
  return function(event)
    if has_mark(event.tool_input) then return require "luahook.secrets.marks"(event) end
  end
end

return M
