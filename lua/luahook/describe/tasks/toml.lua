-- Reads TOML, as far as files of tasks need it. Numbers, booleans and dates are left as text.

local DEEPEST <const> = 32
local ESCAPES <const> = { n = "\n", t = "\t", r = "\r", ['"'] = '"', ["\\"] = "\\" }

---@class luahook.describe.TomlReader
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
  until not self:take "#[^\n]*"
end

---@param escape string What follows the backslash.
---@return string
function Reader:unescape(escape)
  if not escape:find "%s" then return ESCAPES[escape] or "\0" end
  self:take "%s+"
  return ""
end

---@return string?
function Reader:string()
  local quote = self:take '"""' or self:take "'''" or self:take "[\"']"
  if not quote then return nil end
  if #quote == 3 then self:take "\n" end
  local pieces = {}
  while not self:take(quote) do
    local piece = self:take "[^\"'\\]+" or assert(self:take ".")
    if piece == "\\" and quote:find '"' then piece = self:unescape(assert(self:take ".")) end
    pieces[#pieces + 1] = piece
  end
  return table.concat(pieces)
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
---@return string|table
function Reader:value(depth)
  assert(depth <= DEEPEST)
  local opener = self:take "[[{]"
  if not opener then return self:string() or assert(self:take "[%w_.:+-]+") end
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

---@return table
function Reader:document()
  local document = {}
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
  return document
end

---@param text string
---@return table? document Nil if the text is no TOML.
return function(text)
  local is_read, document = pcall(Reader.document, setmetatable({ text = text, position = 1 }, Reader))
  return is_read and document or nil
end
