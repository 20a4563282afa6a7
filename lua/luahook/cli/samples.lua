-- Makes up events.

local hook = require "luahook"
local schema = require "luahook.cli.schema"

---@class luahook.cli.samples
local M = {}

-- Where an empty value would not be one that the client sends.
local LIKELY <const> = { tool_name = "Bash", tool_use_id = "toolu_1", prompt = "Hello" }

---@param field luahook.cli.Field
---@return any
local function value_for(field)
  if field.type:find "%[%]$" then return hook.json.array {} end
  local empty = { string = "", integer = 0, number = 0, boolean = false, table = {} }
  return LIKELY[field.name] or field.type:match '^"(.-)"' or empty[field.type]
end

---@param tool string
---@param input table
---@return table response Of a call that went well.
local function response_of(tool, input)
  if tool == "Bash" then return { stdout = "", stderr = "", interrupted = false } end
  return { filePath = input.file_path }
end

---An event with these fields, and a plain value for each other that it must have.
---@param event luahook.cli.Event
---@param fields table
---@return table
function M.build(event, fields)
  fields.hook_event_name, fields.prompt_id = event.name, "prompt-1"
  if event.matched == "tool_name" and not fields.tool_name then fields.tool_input = { command = "ls" } end
  for _, field in ipairs(schema.input(event)) do
    if field.name == "tool_response" then fields.tool_response = response_of(fields.tool_name, fields.tool_input) end
    if fields[field.name] == nil and not field.optional and field.name ~= "original_input" then
      fields[field.name] = value_for(field)
    end
  end
  return fields
end

return M
