-- The handlers that keep the project's secrets from the model by their values. They run around every tool call,
-- so this module only makes the test that nearly every call passes, and loads the rest when one does not.

---@class luahook.redaction
local M = {}

---The key in the session's state under which the names of secrets wait for PostToolBatch, by the id of their call.
M.SHOWN_BY_FAILED_CALLS = "luahook.redaction.shown"

local SIGNS_OF_PASSWORD <const> = { "passw", "passphrase", "_pass", "pass=", "pass: '", "_pw", ";pwd", "secret" }

---@param value any
---@param test fun(text: string): any
---@return boolean
local function any_string(value, test)
  if type(value) == "string" then return test(value) and true or false end
  if type(value) ~= "table" then return false end
  for _, item in pairs(value) do
    if any_string(item, test) then return true end
  end
  return false
end

---@param text string
---@param part string
---@return boolean
local function has(text, part) return text:find(part, 1, true) ~= nil end

---Whether a text is worth searching. A key shows by being random, and a password that a person chose by its place.
---@param text string
---@return boolean
function M.is_suspect(text)
  if require("luahook.native.secrets").has_random_part(text) then return true end
  local lower = text:lower()
  -- A file in UTF-16 prints with a NUL after each character.
  if has(lower, "\0") then lower = lower:gsub("\0", "") end
  for _, sign in ipairs(SIGNS_OF_PASSWORD) do
    if has(lower, sign) then return true end
  end
  return has(lower, "@") and has(lower, "://") and lower:find "://[^%s:/@]*:[^%s/@]+@" ~= nil
end

---@param value any
---@return boolean
local function may_hold_secret(value) return any_string(value, M.is_suspect) end

---@param text string
---@return integer?
local function find_mark(text) return (text:find("[redacted ", 1, true)) end

---The handler for PostToolUse, which replaces each secret in the output with a mark.
---@return table handler
function M.output()
  return {
    rewrites = true,
    run = function(event)
      if may_hold_secret(event.tool_response) then return require("luahook.secrets.replies").to_output(event) end
    end,
  }
end

---The handler for PostToolUseFailure, where the output cannot be rewritten.
---@return function handler
function M.failure()
  return function(event)
    if may_hold_secret(event.error) then return require("luahook.secrets.replies").to_failure(event) end
  end
end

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
    if any_string(event.tool_input, find_mark) then return require "luahook.secrets.marks"(event) end
  end
end

return M
