-- The ways in which programs print a value that has special characters.

---@param character string
---@return string
local function as_percent(character) return ("%%%02X"):format(character:byte()) end

---@param character string
---@return string
local function as_json(character)
  if character == '"' or character == "\\" then return "\\" .. character end
  return ("\\u%04x"):format(character:byte())
end

---@param digits string
---@return string
local function from_percent(digits) return string.char(tonumber(digits, 16)) end

---@param byte string
---@return string
local function from_latin(byte) return utf8.char(byte:byte()) end

---@param value string
---@return string[] spellings The first is the value itself. Some may be the same.
return function(value)
  if not value:find "[^%w_.-]" then return { value } end
  local in_utf8 = utf8.len(value) and value or value:gsub("[\128-\255]", from_latin)
  return {
    value,
    in_utf8, -- by a program that knows the file's encoding
    (in_utf8:gsub("[\194-\244][\128-\191]*", "\u{FFFD}")), -- by an agent that takes it for UTF-8
    (value:gsub('["\\]', "\\%0")), -- between double quotes, in JSON or a .env file
    (value:gsub('["\\/]', "\\%0")), -- in PHP's JSON
    (value:gsub('["\\$`]', "\\%0")), -- by `export -p`
    (value:gsub("'", "'\\''")), -- by `set`
    (value:gsub("%$", "$$")), -- by `docker compose config`
    (value:gsub('["\\&<>]', as_json)), -- in Go's JSON
    (value:gsub("[^%w_.~-]", as_percent)), -- in an address
    (value:gsub("[^%w_.~!*'()-]", as_percent)), -- in an address, by JavaScript
    (value:gsub("%%(%x%x)", from_percent)), -- once it is taken out of an address
  }
end
