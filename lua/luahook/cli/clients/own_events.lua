-- Turns an event that `try` built in Claude Code's form into what another client would send.

local dialects = require "luahook.native.dialects"

---@class luahook.cli.own_events
local M = {}

---@param event table
---@param dialect luahook.cli.Dialect
---@return table event
local function rename(event, dialect)
  event.hook_event_name, event.prompt_id = dialect.events[event.hook_event_name].own_name, nil
  for _, tool in ipairs(dialect.tools) do
    if tool.name == event.tool_name then
      local input = {}
      for name, value in pairs(event.tool_input) do
        input[tool.own_fields[name] or name] = value
      end
      event.tool_name, event.tool_input = tool.own_name, input
      break
    end
  end
  return event
end

---@param response any
---@return string
local function output_of(response)
  if type(response) == "table" then response = response.stdout or "" end
  return tostring(response)
end

---@param sign string
---@param text string?
---@return string
local function marked(sign, text) return (tostring(text or ""):gsub("([^\n]*)\n?", sign .. "%1\n")) end

---@param tool string
---@param input table
---@return string
local function patch_for(tool, input)
  local header = ("*** %s File: %s\n"):format(tool == "Write" and "Add" or "Update", input.file_path)
  local lines = tool == "Write" and marked("+", input.content)
    or "@@\n" .. marked("-", input.old_string) .. marked("+", input.new_string)
  return "*** Begin Patch\n" .. header .. lines .. "*** End Patch\n"
end

---@param event table
---@return table
function M.hawa(event) return rename(event, dialects.hawa) end

---@param event table
---@return table
function M.codex(event)
  if event.tool_name == "Write" or event.tool_name == "Edit" then
    event.tool_name, event.tool_input = "apply_patch", { command = patch_for(event.tool_name, event.tool_input) }
  end
  event.tool_response = event.tool_response and output_of(event.tool_response)
  return rename(event, dialects.codex)
end

---@param event table
---@return table
function M.gemini(event)
  event.tool_response = event.tool_response and { llmContent = output_of(event.tool_response) }
    or event.error and { error = { message = event.error } }
  event.prompt_response, event.last_assistant_message, event.error = event.last_assistant_message, nil, nil
  return rename(event, dialects.gemini)
end

---@param event table
---@return table
function M.copilot(event)
  local response = event.tool_response
  event.tool_result = response and { result_type = "success", text_result_for_llm = output_of(response) }
  event.tool_response = nil
  return rename(event, dialects.copilot)
end

return M
