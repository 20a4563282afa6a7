-- Reads TOML, as far as files of tasks and Codex CLI's settings need it. Numbers and dates are left as text, and the
-- tables of an array that is written as [[name]] become one.

local DEEPEST <const> = 32
local ESCAPES <const> = { n = "\n", t = "\t", r = "\r", ['"'] = '"', ["\\"] = "\\" }
local BOOLEANS <const> = { ["true"] = true, ["false"] = false }

---@class luahook.TomlReader
---@field text string
---@field position integer
local Reader = {}
Reader.__index = Reader

---Passes what the pattern matches at the position, if anything.
---@param pattern string
---@return string?
function Reader:take(pattern)
  local found = self.text:match("^" .. pattern, self.position)
  if found then self.position = self.position + #found end
  return found
end

function Reader:skip_space()
  repeat
    self:take "%s+"
  until not self:take "#[^\r\n]*"
end

---@param escape string What follows the backslash.
---@return string
function Reader:unescape(escape)
  local digits = escape == "u" and self:take "%x%x%x%x"
  if digits then return utf8.char(tonumber(digits, 16)) end
  if not escape:find "%s" then return ESCAPES[escape] or "\0" end
  self:take "%s+"
  return ""
end

---@return string?
function Reader:string()
  local quote = self:take '"""' or self:take "'''" or self:take "[\"']"
  if not quote then return nil end
  if #quote == 3 then self:take "\r?\n" end
  local pieces = {}
  while not self:take(quote) do
    local piece = self:take "[^\"'\\]+" or assert(self:take ".")
    if piece == "\\" and quote:find '"' then piece = self:unescape(assert(self:take ".")) end
    pieces[#pieces + 1] = piece
  end
  -- Such a string may end with a quote of its own.
  if #quote == 3 then pieces[#pieces + 1] = self:take(quote:sub(1, 1) .. "+") end
  return table.concat(pieces)
end

---@return string|boolean
function Reader:word()
  local word = self:take "%d+%-%d+%-%d+ %d[%w.:+-]+" or assert(self:take "[%w_.:+-]+")
  if BOOLEANS[word] ~= nil then return BOOLEANS[word] end
  return word
end

---Reads a key, which may have dots.
---@param parent table
---@return table parent The table that holds its last part.
---@return string name
function Reader:key(parent)
  while true do
    self:skip_space()
    local name = self:string() or assert(self:take "[%w_-]+")
    if not self:take "%s*%." then return parent, name end
    parent[name] = parent[name] or {}
    parent = parent[name]
  end
end

---@param parent table
---@param depth integer
function Reader:pair(parent, depth)
  local holder, name = self:key(parent)
  assert(self:take "%s*=%s*")
  holder[name] = self:value(depth + 1)
end

---@param depth integer
---@return string|boolean|table
function Reader:value(depth)
  assert(depth <= DEEPEST)
  local opener = self:take "[[{]"
  if not opener then return self:string() or self:word() end
  local items = {}
  self:skip_space()
  while not self:take "[]}]" do
    if opener == "{" then
      self:pair(items, depth)
    else
      items[#items + 1] = self:value(depth + 1)
    end
    self:skip_space()
    self:take ","
    self:skip_space()
  end
  return items
end

---@param document table
function Reader:document(document)
  local section = document
  self:skip_space()
  while self.position <= #self.text do
    if self:take "%[%[?" then
      local holder, name = self:key(document)
      assert(self:take "%s*%]%]?")
      holder[name] = holder[name] or {}
      section = holder[name]
    else
      self:pair(section, 1)
    end
    self:skip_space()
  end
end

---@class luahook.toml
local M = {}

---@param text string
---@return table document As far as the text is TOML.
---@return integer? line Where it stops being that.
function M.decode(text)
  local reader, document = setmetatable({ text = require "luahook.without_bom"(text), position = 1 }, Reader), {}
  if pcall(reader.document, reader, document) then return document end
  local _, line_breaks = reader.text:sub(1, reader.position - 1):gsub("\n", "")
  return document, line_breaks + 1
end

---@param document any
---@param ... string
---@return any value At that key.
function M.get(document, ...)
  local value = document
  for _, name in ipairs { ... } do
    if type(value) ~= "table" then return nil end
    value = value[name]
  end
  return value
end

return M
