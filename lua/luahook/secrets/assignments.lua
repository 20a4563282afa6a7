-- Finds the values that stand after a secret's name in any text: JSON, YAML, source code, a query or a connection
-- string. What only refers to a secret, as `password = os.getenv("PW")` does, is passed over.
local among = require "luahook.among"
local has_random_part = require("luahook.native.secrets").has_random_part
local labels = require "luahook.secrets.labels"
local lists = require "luahook.lists"

---@class luahook.secrets.assignments
local M = {}

local CODE_EXTENSIONS <const> = " c cc cjs clj cpp cr cs cts dart el erl ex exs fs go gradle groovy h hpp hs java jl \z
  js jsx kt kts lua m mjs ml mts nim nix php pl pm py pyi r rb rs scala svelte swift tf tfvars ts tsx vue zig "

---YAML's tags and aliases, what SOPS has encrypted, and a path in Vault.
local REFERENCES <const> = { "^![%l_]+$", "^%*[%l_][%l%d_]*$", "^ENC%[", "^vault:" }

---From the end of a name to a value in quotes. The last three are `: str = "`, `=> "` and `= ["`.
local LEADS <const> = {
  "^[ \t]*[:=][ \t]*[\"']()",
  "^[ \t]*:[%w_%[%]|.& ]*=[ \t]*[\"']()",
  "^[ \t]*=>[ \t]*[\"']()",
  "^[ \t]*[:=][ \t]*%[%s*[\"']()",
}

local LONGEST_LOOK_BACK <const>, LONGEST_PHRASE <const> = 100, 500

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

---@param text string
---@param after_name integer
---@return integer? at Just inside the quote.
local function quoted_value_at(text, after_name)
  for _, lead in ipairs(LEADS) do
    local at = text:match(lead, after_name)
    if at then return at end
  end
end

---@class luahook.secrets.Assignment
---@field key string
---@field first_word string Of the value.
---@field whole string The value.

---@param text string
---@param at integer Just inside the quote.
---@param word string The value's first.
---@param is_code boolean
---@return string? whole
local function quoted_value(text, at, word, is_code)
  local quote = text:sub(at - 1, at - 1)
  local whole = text:match("^([^\n" .. quote .. "]*)" .. quote, at) or word
  return not (is_code and is_about_password(whole)) and whole or nil
end

---@param text string
---@param at integer
---@param word string The value's first.
---@param before string The line up to the name.
---@param is_code boolean
---@return string? whole
local function bare_value(text, at, word, before, is_code)
  -- In a connection string, and not in a query, `&` is a character like any other.
  if before:find ";$" then return text:match("^[^%s\"';]+", at) end
  if before:find "[&?]$" then return word end
  if is_code then return is_bare_key(word) and word or nil end
  if lists.any(REFERENCES, function(pattern) return word:find(pattern) end) then return nil end
  local is_followed_by_words = text:find("^[ \t]+%w", at + #word)
  if not is_followed_by_words then return word end
  local is_in_comment = before:find "%f[%S]#" or before:find "^#"
  if is_in_comment then return word:find "%A" and word or nil end
  if not before:find "^[%s-]*$" then return word end
  local line = text:sub(at, at + #word + LONGEST_PHRASE):match "^[^\n]*"
  line = line:sub(1, line:find "%s#" or -1):match "^.*%S"
  return line:find "=" and word or line
end

---@param text string
---@param key string
---@param start integer Of the key.
---@param is_code boolean
---@return luahook.secrets.Assignment? assignment Nil for a reference, or a part of a sentence.
---@return integer? ending Of its first word.
local function read(text, key, start, is_code)
  local before = text:sub(math.max(1, start - LONGEST_LOOK_BACK), start - 1)
  before = before:match "^.*\n(.*)" or before
  local variable = before:find "%${$" and text:match("^%${[^{}\n]*}", start - 2)
  if variable then return { key = key, first_word = variable, whole = variable }, start + #variable - 2 end

  local after_name = text:match("^[\"']?()", start + #key)
  local quoted_at = quoted_value_at(text, after_name)
  local at = quoted_at or text:match("^[ \t]*[:=][ \t]*()", after_name)
  local word = not text:find("^%a+://", at) and text:match("^[^%s\"',;&]+", at)
  if not word then return nil end
  local whole
  if quoted_at then
    whole = quoted_value(text, at, word, is_code)
  else
    whole = bare_value(text, at, word, before, is_code)
  end
  return whole and { key = key, first_word = word, whole = whole } or nil, at + #word
end

---@param text string
---@param is_code boolean
---@return luahook.secrets.Assignment[]
function M.all(text, is_code)
  local all, read_up_to = {}, 0
  for start, key in text:gmatch "()%f[%w_-]([%w_-]+)[\"']?[ \t]*[:=]" do
    if start >= read_up_to and (labels.is_secret(key) or key == "sig" or key:lower() == "pwd") then
      local assignment, ending = read(text, key, start --[[@as integer]], is_code)
      read_up_to = ending or read_up_to
      if assignment then table.insert(all, assignment) end
    end
  end
  return all
end

return M
