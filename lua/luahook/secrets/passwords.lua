-- Passwords that a person chose. A distinctive one is known wherever it stands, as a key is. A short or wordy one could
-- be any other word, so it is known only in its place: after its own name, or in an address.
local hook = require "luahook"
local lists = require "luahook.lists"

---@class luahook.secrets.passwords
local M = {}

---@alias luahook.secrets.Placed table<string, table<string, string>> Names by value, by the place and the value's start.

---The place of a password in an address.
M.IN_ADDRESS = "://"

local SHORTEST <const>, SHORTEST_DISTINCTIVE <const> = 3, 8

---A value with one of these is a template's, or stands for a variable.
local PLACEHOLDERS <const> = {
  "change%p?me",
  "example",
  "^your",
  "^<.*>$",
  "^%$[{(]",
  "^%$[%a_]+$",
  "^%$%w*_[%w_]*$",
  "^{{",
  "^#?{.*}$",
  "^%%.*%%$",
}

---So is one that has nothing but these and punctuation, as `MySecret123!` has.
local FILLERS <const> = { "p[a@4][s$5][s$5]w[o0]?r?d?", "secret", "testi?n?g?", "super", "my", "key", "123%d*", "xx+" }

---Programs come with these passwords, or the value says that there is none.
local DEFAULTS <const> = lists.set {
  "admin",
  "dev",
  "development",
  "false",
  "guest",
  "keyboard cat",
  "local",
  "minioadmin",
  "mongo",
  "mysql",
  "none",
  "null",
  "pass",
  "password",
  "postgres",
  "redis",
  "root",
  "secret",
  "true",
  "user",
  "yes",
}

---The name of a password has one of these.
local NAME_PARTS <const> = { "passw", "passphrase", "pass$", "pwd?$", "secret$", "secret_key$" }

---The match ends where the password would start. Its group is the name, unless the place is an address.
local PLACE <const> = [=[
  (?<!\w) (?= \w{0,64}? (?: pass | pw | secret ) ) (\w++) [\\"'\]]{0,3}+
  (?: [ \t]*+ (?: => | :[-=]? | = ) [ \t]*+
    | ,? \s{1,40}+ "?value"? : [ ]?          # as Kubernetes lists variables
    | [ ] )                                  # as in a .netrc
  \\?["']?
  | :// [^\s:/@]{0,100}+ :
]=]

---Every match of `PLACE` has one of these.
local SIGNS_OF_PLACE <const> = { "pass", "pw", "secret", "://" }

---Whether a value is too short or too well known to hide.
---@param value string
---@return boolean
function M.is_trivial(value) return #value < SHORTEST or DEFAULTS[value:lower()] == true end

---@param value string
---@return boolean
local function is_personal(value)
  local lower = value:lower()
  if M.is_trivial(value) or lists.any(PLACEHOLDERS, function(pattern) return lower:find(pattern) end) then
    return false
  end
  for _, filler in ipairs(FILLERS) do
    lower = lower:gsub(filler, "")
  end
  return lower:find "[^%p%s]" ~= nil
end

---Letters alone, as in `local-dev`, are words that the project's source has too.
---@param word string
---@return boolean
local function is_long_and_mixed(word)
  return #word >= SHORTEST_DISTINCTIVE and word:find "%a" ~= nil and word:find "[^%a_./-]" ~= nil
end

---A default with a number is not: `password1` is a field of a form too, and `postgres16` a container. Neither is
---`testpass123`, which tests have.
---@param value string
---@return boolean
function M.is_distinctive(value)
  if not is_long_and_mixed(value) or value:find "%s" or DEFAULTS[value:match "^(%l+)[_-]?%d+$"] then return false end
  return is_personal(value) and is_personal((value:gsub("[Pp]ass%f[%A]", "")))
end

---Whether a text has anything that `PLACE` could match.
---@param text string
---@return boolean
function M.has_place(text)
  -- A file in UTF-16 prints with a NUL after each character.
  if text:find("\0", 1, true) then return true end
  local lower = text:lower()
  for _, sign in ipairs(SIGNS_OF_PLACE) do
    if lower:find(sign, 1, true) then return true end
  end
  return false
end

---False only of a text that can hold no password of either kind, whatever the project's are.
---@param text string
---@return boolean
function M.may_be_in(text)
  for word in text:gmatch "%S+" do
    if is_long_and_mixed(word) then return true end
  end
  return M.has_place(text)
end

---@param place string
---@return boolean
local function is_place(place)
  local lower = place:lower()
  return place == M.IN_ADDRESS or lists.any(NAME_PARTS, function(part) return lower:find(part) end)
end

---@param place string
---@param text string
---@param at integer Where the password would start.
---@return string
local function key_for(place, text, at) return place .. "=" .. text:match("^%w*", at) end

---Notes a value, if it could be a password and `place` is where one stands.
---@param placed luahook.secrets.Placed
---@param place string A name, or `IN_ADDRESS`.
---@param value string
---@param name string For its mark.
---@return boolean is_added
function M.add(placed, place, value, name)
  if not is_place(place) or not is_personal(value) then return false end
  for _, each in ipairs { place:match "[%w_]*$", M.IN_ADDRESS } do
    local key = key_for(each, value, 1)
    placed[key] = placed[key] or {}
    placed[key][value] = placed[key][value] or name
  end
  return true
end

---@param candidates table<string, string>
---@param text string
---@param at integer
---@return string? value
local function longest_at(candidates, text, at)
  local longest
  for value in pairs(candidates) do
    local is_there = text:sub(at, at + #value - 1) == value and not text:find("^[%w_-]", at + #value)
    if is_there and #value > #(longest or "") then longest = value end
  end
  return longest
end

local places ---@type luahook.Regex?

---The next password that stands in its place.
---@param placed luahook.secrets.Placed
---@param text string
---@param from integer
---@return integer? first
---@return string? value
---@return string? name
function M.find(placed, text, from)
  if not next(placed) then return nil end
  places = places or hook.re(PLACE, "ix")
  local _, last, place = places:find(text, from)
  while last do
    local candidates = placed[key_for(place or M.IN_ADDRESS, text, last + 1)]
    local value = candidates and longest_at(candidates, text, last + 1)
    if value then return last + 1, value, candidates[value] end
    _, last, place = places:find(text, last + 1)
  end
end

return M
