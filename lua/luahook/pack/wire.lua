-- Lua values as bytes, for a pack's requests and their answers. Unlike JSON it keeps nil, and strings of any bytes.

local pack, unpack = string.pack, string.unpack

local DEEPEST <const> = 20

---@class luahook.pack.wire
local M = {}

---@param value any
---@param depth integer
---@return string
local function encode(value, depth)
  local kind = math.type(value) or type(value)
  if kind == "string" then return pack("<c1s4", "s", value) end
  if kind == "integer" then return pack("<c1i8", "i", value) end
  if kind == "float" then return pack("<c1n", "n", value) end
  if kind == "nil" or kind == "boolean" then return value and "t" or value == false and "f" or "-" end
  if kind ~= "table" or depth > DEEPEST then error("a helper cannot take a " .. kind .. " here", 0) end
  local parts = { "{" }
  for key, item in next, value do
    parts[#parts + 1] = encode(key, depth + 1) .. encode(item, depth + 1)
  end
  parts[#parts + 1] = "-"
  return table.concat(parts)
end

---@param ... any
---@return string
function M.encode(...)
  local parts = { ... }
  for index = 1, select("#", ...) do
    parts[index] = encode(parts[index], 1)
  end
  return table.concat(parts)
end

local FORMATS = { s = "<s4", i = "<i8", n = "<n" }
local CONSTANTS = { t = true, f = false }

---@param bytes string
---@param at integer
---@param depth integer
---@return any value
---@return integer next
local function decode(bytes, at, depth)
  local tag = bytes:sub(at, at)
  if FORMATS[tag] then return unpack(FORMATS[tag], bytes, at + 1) end
  if tag ~= "{" or depth > DEEPEST then return CONSTANTS[tag], at + 1 end
  local result = {}
  local key
  key, at = decode(bytes, at + 1, depth + 1)
  while key ~= nil do
    result[key], at = decode(bytes, at, depth + 1)
    key, at = decode(bytes, at, depth + 1)
  end
  return result, at
end

---Bytes that `encode` did not write give some values or an error, and nothing worse.
---@param bytes string
---@return any ...
function M.decode(bytes)
  local values, count, at = {}, 0, 1
  while at <= #bytes do
    count = count + 1
    values[count], at = decode(bytes, at, 1)
  end
  return table.unpack(values, 1, count)
end

return M
