-- The reference of events, as Markdown. `./dev docs` saves it as docs/reference/events.md.

local dialects = require "luahook.native.dialects"
local lists = require "luahook.lists"
local schema = require "luahook.cli.schema"
local tables = require "luahook.native.tables"

local PAGE <const> = [[
# Reference: events

This page lists what each event gives a handler, and what the handler may reply. `luahook help events` prints it too.

An input field is a string unless its type is given, and `?` marks one that may be missing. `deny` and `block` mean the
same, and an event that lists neither cannot be refused. Clients other than Claude Code take only some of the replies.

- Every event has %s.
- Every reply may have %s.

%s
## Types of the reply fields

| Field | Type |
|---|---|
%s
]]

---@param text string
---@return string
local function code(text) return "`" .. text .. "`" end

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
local function client_list(event)
  local titles = { event.since and ("Claude Code (from %s)"):format(event.since) or "Claude Code" }
  for _, client in ipairs(lists.keys(dialects)) do
    local title, own = dialects[client].title, dialects[client].events[event.name]
    if own then
      table.insert(titles, own.own_name == event.name and title or ("%s (as %s)"):format(title, own.own_name))
    end
  end
  return table.concat(titles, ", ")
end

---@param event luahook.cli.Event
---@return string
local function section(event)
  local lines = { ("## %s\n\n"):format(event.name) }
  local function add(label, text)
    if text ~= "" then table.insert(lines, ("- %s: %s\n"):format(label, text)) end
  end
  add("Input", input_list(schema.input(event)))
  add("A matcher tests", event.matched and code(event.matched) or "")
  add("Replies", reply_list(event, "shorthand"))
  add("Replies in the protocol's own fields", reply_list(event, "specific"))
  add("Default time limit", event.seconds .. " seconds")
  add("Sent by", client_list(event))
  return table.concat(lines)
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
  local function row(name) return ("| %s | %s |"):format(code(name), code(types[name]:gsub("|", "\\|"))) end
  return table.concat(lists.map(lists.keys(types), row), "\n")
end

---@return string
return function()
  local events = tables.events()
  local sections = table.concat(lists.map(events, section), "\n")
  return PAGE:format(input_list(schema.common_input()), reply_list(events[1], "common"), sections, field_types(events))
end
