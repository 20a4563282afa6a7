-- Finds the values that stand after a secret's name in any text: JSON, YAML, source code, a query or a connection
-- string. What only refers to a secret, as `password = os.getenv("PW")` does, is passed over.
local among = require "luahook.among"
local has_random_part = require("luahook.native.secrets").has_random_part
local lists = require "luahook.lists"

---@class luahook.secrets.assignments
local M = {}

local CODE_EXTENSIONS <const> = " c cc cjs clj cpp cr cs cts dart el erl ex exs fs go gradle groovy h hpp hs java jl \z
  js jsx kt kts lua m mjs ml mts nim nix php pl pm py pyi r rb rs scala svelte swift tf tfvars ts tsx vue zig "

---YAML's tags and aliases, what SOPS has encrypted, and a path in Vault.
local REFERENCES <const> = { "^![%l_]+$", "^%*[%l_]+$", "^ENC%[", "^vault:" }

---Whether a file is in a language in which a value without quotes is never a string.
---@param file_name string In lower case.
---@return boolean
function M.is_code(file_name) return among(file_name:match "^.*%.(.*)", CODE_EXTENSIONS) end

---Code that handles passwords also has strings that name one, or speak of one.
---@param value string
---@return boolean
local function is_about_password(value)
  return value:find "^[%a%s_./:-]+$" ~= nil and (value:lower():find "passw" or value:lower():find "secret") ~= nil
end

---A comment may hold a key without quotes. A name in code seldom has digits in three places.
---@param value string
---@return boolean
local function is_bare_key(value)
  local _, numbers = value:gsub("%d+", "")
  return numbers >= 3 and value:find "^[%w_+/=-]+$" ~= nil and has_random_part(value)
end

---@param whole string
---@param is_quoted boolean
---@param is_code boolean
---@return boolean
local function is_literal(whole, is_quoted, is_code)
  if is_quoted then return not (is_code and is_about_password(whole)) end
  if is_code then return is_bare_key(whole) end
  return not lists.any(REFERENCES, function(pattern) return whole:find(pattern) end)
end

---@class luahook.secrets.Assignment
---@field key string
---@field whole string The value.
---@field first_word string Of the value.

---@param text string
---@param is_secret_key fun(key: string): boolean
---@param is_code boolean
---@return luahook.secrets.Assignment[]
function M.all(text, is_secret_key, is_code)
  local all, read_up_to = {}, 0
  for key, at in text:gmatch "%f[%w_-]([%w_-]+)[\"']?[ \t]*[:=][ \t]*[\"']?()" do
    local is_secret = at > read_up_to and is_secret_key(key)
    local value = is_secret and not text:find("^%a+://", at) and text:match("^[^%s\"',;&]+", at)
    if value then
      read_up_to = at + #value
      local quote = text:match("^[\"']", at - 1)
      local whole = quote and text:match("^([^\n" .. quote .. "]*)" .. quote, at)
      local is_in_string = text:find("^[;&?][%w_-]+=", at - #key - 2) ~= nil
      -- In a connection string, and not in a query, `&` is a character like any other.
      whole = whole or text:find("^;", at - #key - 2) and text:match("^[^%s\"';]+", at) or value
      if is_literal(whole, quote ~= nil or is_in_string, is_code) then
        table.insert(all, { key = key, whole = whole, first_word = value })
      end
    end
  end
  return all
end

return M
