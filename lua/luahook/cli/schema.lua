-- The host's tables as lists of typed fields, for the editor's definitions and the reference.

local lists = require "luahook.lists"
local tables = require "luahook.native.tables"
local terminal = require "luahook.cli.terminal"

---@class luahook.cli.Field
---@field name string
---@field type string In LuaCATS.
---@field optional boolean?
---@field kind string? Of a reply's field.

---@class luahook.cli.schema
local M = {}

local COMMON_INPUT <const> = "hook_event_name session_id transcript_path cwd prompt_id? permission_mode? model? "
  .. "effort?:table context_window?:table agent_id? agent_type? client client_tool_name?"

---@param name string As a user typed it.
---@return luahook.cli.Event event
function M.event(name)
  return tables.event(name)
    or terminal.misuse("`%s` is not an event%s", name, terminal.suggest(name, lists.names(tables.events())))
end

---@param words string As in an event's `input`.
---@return luahook.cli.Field[]
local function fields_in(words)
  local fields = {}
  for name, optional, type_name in words:gmatch "([%w_]+)(%??):?(%S*)" do
    fields[#fields + 1] = { name = name, type = type_name ~= "" and type_name or "string", optional = optional ~= "" }
  end
  return fields
end

---@return luahook.cli.Field[] fields Those that all events have.
function M.common_input() return fields_in(COMMON_INPUT) end

---@param event luahook.cli.Event
---@return luahook.cli.Field[] fields Its own.
function M.input(event) return fields_in((event.input:gsub("tool_input:table", "%0 original_input:table"))) end

---@param shape luahook.cli.Shape
---@return string
local function type_of(shape)
  if shape.choices then return '"' .. table.concat(shape.choices, '"|"') .. '"' end
  if shape.members then
    local function member(item) return item.name .. (item.required and ": " or "?: ") .. type_of(item.shape) end
    return "{ " .. table.concat(lists.map(shape.members, member), ", ") .. " }"
  end
  if shape.type ~= "list" then return shape.type end
  local item = type_of(shape.items)
  return (shape.or_one and item .. "|" or "") .. item .. "[]"
end

---@param member luahook.cli.Member
---@return luahook.cli.Field
local function field_of(member)
  local type_name = type_of(member.shape) .. (member.name == "allow" and "|true" or "")
  return { name = member.name, type = type_name, optional = not member.required, kind = member.kind }
end

---@param event luahook.cli.Event
---@return luahook.cli.Field[]
function M.reply(event) return lists.map(tables.fields(event.name), field_of) end

---@return luahook.cli.Field[] keys Of a handler's table, but for `run`.
function M.keys()
  return lists.map(tables.keys(), function(member)
    local is_function = member.name == "run" or member.name == "start"
    return not is_function and field_of(member)
  end)
end

return M
