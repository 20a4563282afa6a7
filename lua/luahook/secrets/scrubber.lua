-- Takes secrets out of what luahook stores about a call: those known by their value or their form, and any word of the
-- call that may be a password.
local guesses_in = require "luahook.secrets.guesses"
local hook = require "luahook"
local known = require "luahook.secrets.known"

local MARK <const> = "[redacted password]"

---@param text string
---@param word string
---@return string
local function without_word(text, word)
  local before = word:find "^%w" and "%f[%w]" or ""
  local after = word:find "%w$" and "%f[%W]" or ""
  return (text:gsub(before .. word:gsub("%p", "%%%0") .. after, MARK))
end

---@param call string A command, a path or an address.
---@return fun(text: string): string scrub For the call itself, and for any text that may quote it.
return function(call)
  local words = guesses_in(call)
  table.sort(words, function(left, right) return #left > #right end)
  return function(text)
    text = hook.secrets.redact((known.redact(text)))
    for _, word in ipairs(words) do
      text = without_word(text, word)
    end
    return text
  end
end
