-- Reads the LuaCATS annotations in lua/. It understands the forms that this project writes: a class with its fields,
-- an alias, and a function that is a member of the table declared below a class.
local sources = require "spec.tools.docs.sources"

---A field, a parameter or a result.
---@class docs.Value
---@field name string
---@field type string
---@field text string

---A run of `---` lines: a class, an alias or a function.
---@class docs.Block
---@field name string?
---@field parent string?
---@field alias string? The type that it stands for.
---@field text string[] Its lines of prose.
---@field fields docs.Value[]
---@field parameters docs.Value[]
---@field results docs.Value[]
---@field functions docs.Block[]

local NESTING <const> = { ["("] = 1, ["{"] = 1, ["<"] = 1, [")"] = -1, ["}"] = -1, [">"] = -1 }

---A type ends at the first space that is outside brackets and follows no `:` or `,`.
---@param text string
---@return string type
---@return string rest
local function split_type(text)
  local depth = 0
  for position, character in text:gmatch "()(.)" do
    depth = depth + (NESTING[character] or 0)
    local continues = text:sub(position - 1, position - 1):find "[:,]"
    if character == " " and depth == 0 and not continues then
      return text:sub(1, position - 1), text:sub(position + 1)
    end
  end
  return text, ""
end

---@param text string As in `name type Description.`
---@return docs.Value
local function named_value(text)
  local name, rest = text:match "^(%S+) (.*)"
  local type, description = split_type(rest)
  return { name = name, type = type, text = description }
end

---@param text string As in `type name Description.`
---@return docs.Value
local function result_value(text)
  local type, rest = split_type(text)
  local name, description = rest:match "^(%S*) ?(.*)"
  return { name = name, type = type, text = description }
end

---@param block docs.Block
---@param comment string A line without its `---`.
local function add_line(block, comment)
  local tag, rest = comment:match "^@(%a+) ?(.*)"
  if not tag then
    table.insert(block.text, comment)
  elseif tag == "class" then
    block.name, block.parent = rest:match "^[%w_.]+", rest:match ": ([%w_.]+)"
  elseif tag == "alias" then
    block.name, block.alias = rest:match "^(%S+) ?(.*)"
  elseif tag == "field" then
    table.insert(block.fields, named_value(rest))
  elseif tag == "param" then
    table.insert(block.parameters, named_value(rest))
  elseif tag == "return" then
    table.insert(block.results, result_value(rest))
  end
end

---@return docs.Block
local function new_block() return { text = {}, fields = {}, parameters = {}, results = {}, functions = {} } end

---@param path string
---@param types table<string, docs.Block> Gets the file's classes and aliases.
local function read_file(path, types)
  local class_of_variable, block = {}, new_block()
  for line in io.lines(path) do
    if line:find "^%-%-%-" then
      add_line(block, line:sub(4))
    else
      local variable, member = line:match "^function ([%w_]+)[.:]([%w_]+)"
      if block.name then
        types[block.name] = block
        class_of_variable[line:match "^local ([%w_]+)" or ""] = block
      elseif class_of_variable[variable] then
        block.name = member
        table.insert(class_of_variable[variable].functions, block)
      end
      block = new_block()
    end
  end
end

---@return table<string, docs.Block> types Every class and alias, by name.
return function()
  local types = {}
  for _, path in ipairs(sources.below "lua") do
    read_file(path, types)
  end
  return types
end
