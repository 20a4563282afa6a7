-- Reads the strings and booleans of a TOML file, which is all that `check` needs of Codex CLI's settings. Lists and
-- other values are passed over, and reading ends at the first thing that is not TOML.

local json = require "luahook.json"

---@class luahook.cli.TomlReader
---@field text string
---@field at integer
local Reader = {}
Reader.__index = Reader

---@class luahook.cli.toml
local M = {}

---Skips blanks and comments, and then `pattern` if it is there.
---@param pattern string
---@return string? matched
function Reader:take(pattern)
  repeat
    local start = self.at
    self.at = self.text:match("^%s*()", self.at)
    self.at = self.text:match("^#[^\r\n]*()", self.at) or self.at
  until self.at == start
  local matched = self.text:match("^" .. pattern, self.at)
  self.at = self.at + #(matched or "")
  return matched
end

---@return string? text Nil where no string starts here.
function Reader:string()
  local quote = self:take '"""' or self:take "'''" or self:take "[\"']"
  if not quote then return nil end
  local first, has_escapes = self.at, quote:find '"' ~= nil
  while self.at <= #self.text and self.text:sub(self.at, self.at + #quote - 1) ~= quote do
    local is_escape = has_escapes and self.text:sub(self.at, self.at) == "\\"
    self.at = self.at + (is_escape and 2 or 1)
  end
  local source = self.text:sub(first, self.at - 1)
  self.at = self.text:match("^" .. quote:sub(1, 1) .. "*()", self.at) or self.at
  return has_escapes and json.decode('"' .. source .. '"') or source
end

---@return string[] names Of a dotted key.
function Reader:key()
  local names = {}
  repeat
    names[#names + 1] = self:string() or self:take "[%w_-]+"
  until not self:take "%."
  return names
end

---@param root table
---@param names string[]
---@return table table The one at that key, made if need be.
local function table_at(root, names)
  for _, name in ipairs(names) do
    if type(root[name]) ~= "table" then root[name] = {} end
    root = root[name]
  end
  return root
end

---@return any value Nil where there is none.
function Reader:value()
  if self:take "{" then
    local members = {}
    while self:assignment(members) do
      self:take ","
    end
    return self:take "}" and members
  end
  if self:take "%[" then
    while self:value() ~= nil do
      self:take ","
    end
    return self:take "%]" and {}
  end
  local text = self:string()
  if text then return text end
  local word = self:take "[%w_+:. -]+"
  if word and word:find "^false" then return false end
  return word and word:find "^true" and true or word
end

---@param container table
---@return boolean read
function Reader:assignment(container)
  local names = self:key()
  if not (names[1] and self:take "=") then return false end
  local last, value = table.remove(names), self:value()
  table_at(container, names)[last] = value
  return value ~= nil
end

---@param text string
---@return table root
---@return integer? line Where reading ended, if that is before the end.
function M.decode(text)
  local reader, root = setmetatable({ text = text, at = 1 }, Reader), {}
  reader:take "\239\187\191"
  local section = root
  repeat
    local is_header = reader:take "%[%[?"
    if is_header then section = table_at(root, reader:key()) end
  until not (is_header and reader:take "%]%]?" or reader:assignment(section))
  if reader.at > #text then return root end
  return root, select(2, text:sub(1, reader.at - 1):gsub("\n", "")) + 1
end

---@param root table
---@param ... string
---@return any value At that key.
function M.get(root, ...)
  local value = root
  for _, name in ipairs { ... } do
    if type(value) ~= "table" then return nil end
    value = value[name]
  end
  return value
end

return M
