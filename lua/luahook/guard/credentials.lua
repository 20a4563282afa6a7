-- Credentials in text that is being written. Only forms that announce themselves are looked for.
local hook = require "luahook"

---What follows a key's last line is no key.
local NOT_THE_END = ("(?<!END @|END .. @|END ... @|END OPENSSH @|END ENCRYPTED @)"):gsub("@", "PRIVATE KEY")

---Each form is some fixed text, then a regex for what follows it. PCRE2 skips to fixed text far faster than it tries
---alternatives, so the forms are looked for one by one.
local FORMS = {
  {
    "PRIVATE KEY",
    NOT_THE_END .. [[(?: BLOCK)?-----(?:(?:\s|\\[rn]){1,40}[\w+/]{3}|(?:[\s"',+]|\\[rn]){1,40}[A-Za-z0-9+/]{20})]],
  },
  { "_access_key", [[(?<=secret_access_key)["' ]{0,3}[=:]["' ]{0,3}[A-Za-z0-9+/]{40}]] },
  { "_ACCESS_KEY", [[(?<=SECRET_ACCESS_KEY)["' ]{0,3}[=:]["' ]{0,3}[A-Za-z0-9+/]{40}]] },
}
for _, token in ipairs(require "luahook.tokens") do
  local start = token[2] .. token[3]
  FORMS[#FORMS + 1] = { token[3], ([[(?<=\b%s|_%s|\\n%s)%s]]):format(start, start, start, token[4]) }
end

---Below this size a plain search costs less than compiling a regex.
local SMALL_TEXT = 64 << 10

---@param found string
local function is_placeholder(found)
  return found:find "EXAMPLE" or found:lower():find "xxxxxxxx" or found:find "%-%l+%-%l+%-%l+%-"
end

---@param text string
---@param start string
---@param rest string
local function holds(text, start, rest)
  if #text < SMALL_TEXT and not text:find(start, 1, true) then return false end
  for found in hook.re(start .. rest):gmatch(text) do
    if not is_placeholder(found) then return true end
  end
  return false
end

---@param text string
---@return boolean
return function(text)
  for _, form in ipairs(FORMS) do
    if holds(text, form[1], form[2]) then return true end
  end
  return false
end
