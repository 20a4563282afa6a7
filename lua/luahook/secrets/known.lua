-- The secrets of this project and environment, and their removal from text. They are learnt afresh by each handler that
-- needs them, so that none is ever stored, and a file that has just changed counts at once.
local native = require "luahook.native.secrets"
local passwords = require "luahook.secrets.passwords"

---@class luahook.secrets.known
local M = {}

---Asking whether a longer text could hold a secret takes time, and the answer is nearly always yes.
local LONGEST_EXAMINED <const> = 1000

local learnt ---@type luahook.secrets.Found?
local key_files = {} ---@type luahook.secrets.KeyFile[]
local find ---@type (fun(text: string, from: integer): integer?, integer[])?

---@return luahook.secrets.Found
local function secrets()
  if not learnt then
    learnt, key_files = require "luahook.secrets.sources"()
  end
  return learnt
end

local function learn_key_files()
  local found = secrets()
  for _, file in ipairs(key_files) do
    require("luahook.secrets.values").add_from_file(found, file.path, file.content)
    find = nil
  end
  key_files = {}
end

---Whether a secret has this name.
---@param name string
---@return boolean
function M.has(name)
  learn_key_files()
  return secrets().names[name] == true
end

---@return table<string, integer[]> sizes Those of the secrets with each start, the largest first.
local function sizes_by_start()
  local by_start, seen = {}, {}
  for value in pairs(secrets().anywhere) do
    local start = value:sub(1, native.START_SIZE)
    by_start[start] = by_start[start] or {}
    if not seen[start .. #value] then table.insert(by_start[start], #value) end
    seen[start .. #value] = true
  end
  for _, sizes in pairs(by_start) do
    table.sort(sizes, function(left, right) return left > right end)
  end
  return by_start
end

---@param text string
---@param from integer
---@return integer? first
---@return string? value
---@return string? name
local function next_anywhere(text, from)
  find = find or native.finder(sizes_by_start())
  local first, sizes = find(text, from)
  while first do
    for _, size in ipairs(sizes) do
      local value = text:sub(first, first + size - 1)
      local name = secrets().anywhere[value]
      if name then return first, value, name end
    end
    first, sizes = find(text, first + 1)
  end
end

---@param text string
---@param from integer
---@return integer? first
---@return string? value
---@return string? name
local function next_placed(text, from) return passwords.find(secrets().placed, text, from) end

---@param text string
---@param next_secret fun(text: string, from: integer): integer?, string?, string?
---@param found table<string, true>
---@return string
local function replace_each(text, next_secret, found)
  local pieces, from = {}, 1
  local first, value, name = next_secret(text, from)
  while first and name do
    found[name] = true
    pieces[#pieces + 1] = text:sub(from, first - 1) .. "[redacted " .. name .. "]"
    from = first + #value
    first, value, name = next_secret(text, from)
  end
  return pieces[1] and table.concat(pieces) .. text:sub(from) or text
end

---@param text string
---@param found table<string, true>
---@return string
local function replace_secrets(text, found)
  return replace_each(replace_each(text, next_anywhere, found), next_placed, found)
end

---@param text string
---@param found table<string, true>
---@return string
local function redact_text(text, found)
  if native.has_random_part(text) then
    learn_key_files()
  elseif #text <= LONGEST_EXAMINED and not passwords.may_be_in(text) then
    return text
  end
  text = replace_secrets(text, found)
  if not text:find("\0", 1, true) then return text end
  -- A file in UTF-16 prints with a NUL after each character.
  local narrow = text:gsub("\0", "")
  local redacted = replace_secrets(narrow, found)
  return redacted == narrow and text or redacted
end

---@param value any
---@param found table<string, true>
---@return any
local function redact_any(value, found)
  if type(value) == "string" then return redact_text(value, found) end
  if type(value) ~= "table" then return value end
  for key, item in pairs(value) do
    -- A mark would spoil an image, and the model cannot read a secret out of its encoding.
    if key ~= "base64" then value[key] = redact_any(item, found) end
  end
  return value
end

---Replaces each secret with `[redacted NAME]`: in a string, or in every string of a table, which is changed in place.
---@generic T
---@param value T
---@return T redacted
---@return string[] names Of the secrets that were there, sorted.
function M.redact(value)
  local found = {}
  value = redact_any(value, found)
  return value, require("luahook.lists").keys(found)
end

return M
