-- The reference of events, as Markdown. docs/events.md is a copy of it.

local lists = require "luahook.lists"
local schema = require "luahook.cli.schema"
local tables = require "luahook.native.tables"

local PAGE <const> = [[
# Events

What each of Claude Code's events holds, and what a handler may reply. `luahook help events` prints this page from the
tables that the host checks replies against.

A field is a string unless its type is given, and `?` marks one that may be missing.

- Every event has %s.
- Every reply may have %s.

"Limit" is a handler's default time. `deny` and `block` are the same, and an event that lists neither cannot be refused.

%s
## Types of the reply fields

| Field | Type |
|---|---|
%s
]]

local SECTION <const> = [[
## %s

| Matcher tests | Limit | Input | Shorthands | The protocol's own fields |
|---|---|---|---|---|
| %s | %d s | %s | %s | %s |
]]

---@param text string
---@return string
local function code(text) return "`" .. text:gsub("|", "\\|") .. "`" end

---@param fields luahook.cli.Field[]
---@return string
local function input_list(fields)
  local function describe(field)
    return code(field.name .. (field.optional and "?" or "") .. (field.type == "string" and "" or ": " .. field.type))
  end
  return table.concat(lists.map(fields, describe), ", ")
end

---@param event luahook.cli.Event
---@param kind string
---@return string
local function reply_list(event, kind)
  local function describe(field)
    local listed_as = field.name == "extra" and "common" or field.kind
    return listed_as == kind and code(field.name)
  end
  return table.concat(lists.map(schema.reply(event), describe), ", ")
end

---@param event luahook.cli.Event
---@return string
local function section(event)
  local matched, input = event.matched and code(event.matched) or "nothing", input_list(schema.input(event))
  return SECTION:format(
    event.name,
    matched,
    event.seconds,
    input,
    reply_list(event, "shorthand"),
    reply_list(event, "specific")
  )
end

---@param events luahook.cli.Event[]
---@return string rows
local function field_types(events)
  local types = {}
  for _, event in ipairs(events) do
    for _, field in ipairs(schema.reply(event)) do
      types[field.name] = field.type
    end
  end
  local function row(name) return ("| %s | %s |"):format(code(name), code(types[name])) end
  return table.concat(lists.map(lists.keys(types), row), "\n")
end

---@return string
return function()
  local events = tables.events()
  local sections = table.concat(lists.map(events, section), "\n")
  return PAGE:format(input_list(schema.common_input()), reply_list(events[1], "common"), sections, field_types(events))
end
