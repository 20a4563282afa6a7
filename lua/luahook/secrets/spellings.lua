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

---The characters that a program escapes, and what it puts in their place.
local ESCAPES <const> = {
  { '["\\]', "\\%0" }, -- between double quotes, in JSON or a .env file
  { '["\\/]', "\\%0" }, -- in PHP's JSON
  { '["\\$`]', "\\%0" }, -- by `export -p`
  { "'", "'\\''" }, -- by `set`
  { "%$", "$$" }, -- by `docker compose config`
  { '["\\&<>]', as_json }, -- in Go's JSON
  { "[^%w_.~-]", as_percent }, -- in an address
  { "[^%w_.~!*'()-]", as_percent }, -- in an address, by JavaScript
}

---@param value string
---@return string[] spellings The first is the value itself. Some may be the same.
return function(value)
  local spellings = { value }
  -- A project can have thousands of long lines of keys, each with a few such characters.
  local specials = value:gsub("[%w_.-]+", "")
  if specials == "" then return spellings end
  for _, escape in ipairs(ESCAPES) do
    if specials:find(escape[1]) then table.insert(spellings, (value:gsub(escape[1], escape[2]))) end
  end
  if specials:find "%%" then -- once it is taken out of an address
    table.insert(spellings, (value:gsub("%%(%x%x)", from_percent)))
  end
  if specials:find "[\128-\255]" then
    -- A program may know the file's encoding, and an agent may take it for UTF-8.
    local in_utf8 = utf8.len(value) and value or value:gsub("[\128-\255]", from_latin)
    table.insert(spellings, in_utf8)
    table.insert(spellings, (in_utf8:gsub("[\194-\244][\128-\191]*", "\u{FFFD}")))
  end
  return spellings
end
