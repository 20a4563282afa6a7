-- The reference of helpers. It starts at the class `luahook`, and takes in each module and type that this leads to.
local lists = require "luahook.lists"
local markdown = require "spec.tools.docs.markdown"

local INTRODUCTION <const> = [[
# Reference: helpers

This page lists all that `local hook = require "luahook"` gives a handler. [The helper library](../helpers.md) explains
it with examples.

A `?` marks an argument that you may leave out, or a value that may be `nil`. A function that has a `problem` among its
results returns `nil` and that message when it fails.]]

local types = require "spec.tools.docs.annotations"()

---The page so far, and the names of the types that it mentions, as a list and as a set.
local paragraphs, mentioned, is_mentioned = {}, {}, {}

---@param text string
local function add(text)
  if text ~= "" then table.insert(paragraphs, text) end
end

---@param name string
---@return string
local function short_name(name) return (name:gsub("luahook%.", "")) end

---A type as code, linked to the class that it names. That class gets a section later.
---@param type string
---@return string
local function linked(type)
  local text, name = markdown.code(short_name(type)), type:match "luahook%.[%w_.]*%w"
  if not name then return text end
  assert(types[name], "no annotation declares " .. name)
  if not is_mentioned[name] then table.insert(mentioned, name) end
  is_mentioned[name] = true
  return ("[%s](#%s)"):format(text, short_name(name):lower():gsub("%.", ""))
end

---@param lead string
---@param value docs.Value
---@return string
local function bullet(lead, value)
  local name = value.name == "" and "" or markdown.code(value.name) .. ": "
  local text = value.text == "" and "" or ". " .. value.text
  return "- " .. lead .. name .. linked(value.type) .. text
end

---@param prefix string
---@param block docs.Block
local function add_function(prefix, block)
  local names = lists.map(block.parameters, function(parameter) return parameter.name end)
  add(("### `%s%s(%s)`"):format(prefix, block.name, table.concat(names, ", ")))
  add(table.concat(block.text, "\n"))
  local parameters = lists.map(block.parameters, function(value) return bullet("", value) end)
  local results = lists.map(block.results, function(value) return bullet("Returns ", value) end)
  add(table.concat(lists.extend(parameters, results), "\n"))
end

---@param field docs.Value
---@return boolean
local function is_module(field) return field.type == "luahook." .. field.name end

---@param title string
---@param prefix string What stands before the name of one of its functions.
---@param block docs.Block
local function add_section(title, prefix, block)
  add("## " .. title)
  add(table.concat(block.text, "\n"))
  if block.alias then add(("This is %s."):format(linked(block.alias))) end
  if block.parent then add(("It has the fields of %s too."):format(linked(block.parent))) end
  local rows = lists.map(block.fields, function(field)
    if is_module(field) then return false end
    return { markdown.code(field.name), linked(field.type), field.text }
  end)
  if #rows > 0 then add(markdown.table({ "Field", "Type", "Meaning" }, rows)) end
  for _, member in ipairs(block.functions) do
    add_function(prefix, member)
  end
end

local modules = lists.map(types.luahook.fields, function(field) return is_module(field) and field.name end)
local links = lists.map(modules, function(name) return ("[%s](#hook%s)"):format(name, name) end)
add(INTRODUCTION)
add(("The modules are %s. The types follow them."):format(table.concat(links, ", ")))
add_section("hook", "hook.", types.luahook)
for _, name in ipairs(modules) do
  add_section("hook." .. name, "hook." .. name .. ".", types["luahook." .. name])
end
-- The list grows while it is read, since one type mentions others.
for _, name in ipairs(mentioned) do
  add_section(short_name(name), short_name(name):lower() .. ":", types[name])
end

return table.concat(paragraphs, "\n\n") .. "\n"
