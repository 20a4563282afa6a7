-- Builds events. `Project:run` adds the session, the folder and the other fields that every event has.

---@class luahook.testing.events
local M = {}

---@param name string
---@param fields? table
---@return table
function M.event(name, fields)
  local event = { hook_event_name = name }
  for key, value in pairs(fields or {}) do
    event[key] = value
  end
  return event
end

---PreToolUse, or PostToolUse where there is a response.
---@param name string
---@param input table
---@param response? any
---@return table
function M.tool(name, input, response)
  local fields = { tool_name = name, tool_input = input, tool_response = response, tool_use_id = "toolu_1" }
  return M.event(response == nil and "PreToolUse" or "PostToolUse", fields)
end

---@param command string
---@param stdout? string Makes it the event after the command ran.
---@return table
function M.bash(command, stdout)
  return M.tool("Bash", { command = command }, stdout and { stdout = stdout, stderr = "", interrupted = false })
end

---@param path string
---@return table
function M.read(path) return M.tool("Read", { file_path = path }) end

---@param path string
---@param content? string
---@return table
function M.write(path, content) return M.tool("Write", { file_path = path, content = content or "" }) end

---@param text string
---@return table
function M.prompt(text) return M.event("UserPromptSubmit", { prompt = text }) end

---@param source? string Default "startup".
---@return table
function M.start(source) return M.event("SessionStart", { source = source or "startup" }) end

---@param message? string What the agent said last.
---@return table
function M.stop(message)
  return M.event("Stop", { stop_hook_active = false, last_assistant_message = message or "Done." })
end

return M
