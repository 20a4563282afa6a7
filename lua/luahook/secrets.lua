-- Credentials in text, known by their own form or by what stands before them.

local hook = require "luahook"

---Finds credentials in text.
---@class luahook.secrets
local M = {}

-- Parts that the patterns name as `<PART>`.
local PARTS = {
  -- No word goes on to the left, unless its end is an escape such as `\n` or a terminal's colour code.
  START = [=[ (?: (?<![A-Za-z0-9]) | (?<= \\[nrt] | [\d[][mK] ) ) ]=],
  LITERAL = [=[ (?! [$<{%*\s,)] | \[redacted ) ]=], -- not a variable, a placeholder or what follows a string
  -- What follows a bare value and is no part of it: the end of the string, call or command around it, or a next field.
  AFTER = [=[ (?: (?: \\?["'`] | [)\]},;] ){1,6}+ (?!\S) | \\?["'`] (?: [>|;&] | [\]}]{0,4}+ , \\?["'{] )
                | && | [&;] \w{1,40}+ = | \\[rn] (?: \\?["'] | \w{1,60}+ = ) | </\w ) ]=],
  BARE = [=[ (?: \w++ | (?!<AFTER>) \S )++ ]=],
  ARGUMENT = [=[ (?: ' \K <LITERAL> (?!<JOINED>) [^'\n]++
                   | " \K <LITERAL> (?!<JOINED>) (?: [^"\\\n]++ | \\. )++
                   | \\" \K <LITERAL> [^"\\\n]++
                   | \K <LITERAL> (?! \\?["'] | - ) <BARE> ) ]=],
  JOINED = [=[ \+ [A-Za-z_.]{1,40}+ (?: [);] | \+["'] ) | \.\$ ]=], -- the quote ended a string, as in "TOKEN="+token
  SETTING = [=[ ["']? (?:true|false|\d{1,3}) \b ]=],
  -- A type or a variable that is named for what it holds: `Ed25519PrivateKey`, `Uint8Array`, `apiKey`, `db_password`.
  IDENTIFIER = [=[ (?: [A-Za-z][a-z]*+ \d{0,5}+ (?: (?:[A-Z]{1,5}|_) [a-z]++ \d{0,5}+ ){0,3}?
                       (?: Key | Token | Array | Buffer | Bytes | Str | String | Type | _key | _token | _bytes )
                     | [a-z]++ (?: Password | Secret | _password | _secret ) ) (?! [^\s,;)|] ) ]=],
  -- Any other name of several words, where it stands as in code: `token = base64Value;`.
  OPERAND = [=[ (?<=[ ]) [A-Za-z][a-z]++ (?: \d{0,5}+ [A-Z_] [a-z]{2,}+ )++ [,;)] ]=],
  -- A form's rules of validation: `required|min:8`.
  RULES = [=[ (?: required | nullable | sometimes | confirmed | string | bail | (?:min|max|size):\d++ ) [|"'] ]=],
  -- What follows an option's name in a sentence or a usage line.
  PROSE = [=[ (?<=[ ]) (?: an? | and | are | as | can | for | from | if | in | instead | is | must | or | the | to | was
                         | when | will | with | (?:argument|flag|option|parameter|value)s?
                         | KEY | SECRET | VALUE | (?:[A-Z]++_)? <NAME> ) [.,:;)\]]? (?!\S) ]=],
  OPTION = [=[ (?: --(?: (?:access|admin|auth|client|db|ftp|http|proxy|root)- )?
                     (?: pass(?:word|wd|phrase) | token | api-?key | secret )
                   | -(?:store|key)pass ) ]=],
  -- These letters mean a password only to these programs.
  SHORT_OPTION = [=[ (?: (?: (?:docker|podman|az|oc|registry)[ ]login | mongo(?:sh|dump|restore) ) <WORDS> [ ]-p
                         | (?:redis|valkey)-cli <WORDS> [ ]-a
                         | (?: sqlcmd | (?:un)?zip (?=[ ]) ) <WORDS> [ ]-P
                         | ldap[a-z]{3,6}+ <WORDS> [ ]-w ) ]=],
  WORDS = [=[ [^\n|;&]{0,200}? ]=], -- the rest of one command
  PASSWORD = [=[ PASS(?:WORD|WD|PHRASE) ]=],
  NAME = [=[ (?: <PASSWORD> | SECRET(?:_KEY_BASE)? | TOKEN | (?:API|ACCESS|SECRET|PRIVATE|ACCOUNT)[_-]?KEY ) ]=],
  ASSIGNED = [=[ \\?["']? [ ]{0,8} (?:=>|:=|[:=]) [ ]{0,8} ]=],
}

-- The credential is the match, which starts at `\K` if there is one. No pattern has a capturing group.
-- stylua: ignore
local AT_WORD_START = {
  { "private key", [=[ -----BEGIN [A-Z ]{1,20} PRIVATE[ ]KEY (?:[ ]BLOCK)? -----
                       (?= (?s:.){0,300}? [A-Za-z0-9+/]{32} )
                       (?: [^-]++ | -(?!----) )*+ (?: -----END [A-Z ]++ ----- )? ]=] },
  { "Stripe key",    [=[ (?: [sr]k_test | whsec ) _ [A-Za-z0-9]{20,}+ ]=] },
  { "Slack token",   [=[ xapp- \d[\w-]{15,}+ | hooks\.slack\.com/services/ \K [\w/]{20,}+ ]=] },
  { "Google key",    [=[ ya29\. [\w-]{30,}+ | GOCSPX- [\w-]{20,}+ ]=] },
  { "package token", [=[ hf_ [A-Za-z0-9]{34,}+ ]=] },
  { "SendGrid key",  [=[ SG\. [\w-]{22} \. [\w-]{43} ]=] },
  { "signed token",  [=[ eyJ [\w-]{8,400}+ \.eyJ [\w-]{8,}+ \. [\w-]*+ ]=] },
  { "access token",  [=[ (?i: authorization <ASSIGNED> ["']? (?:bearer|basic|token) ) [ ] \K [\w.~+/=-]{8,}+ ]=] },
  { "password",      [=[ (?: <OPTION> [= ] (?!<PROSE>) | sshpass[ ]-p[ ]? | (?:mysql|mariadb) <WORDS> [ ]-p
                           | <SHORT_OPTION> [ ] (?!<PROSE>) | -pass(?:in|out)? [ ] pass: ) <ARGUMENT>
                       | curl <WORDS> [ ] (?: -u[ ]? | --user[= ] ) [^\s:]{1,100}+ : \K <LITERAL> (?!["']) <BARE>
                       | (?i: identified[ ]by | (?:with|encrypted|login)[ ]password ) [ ]' \K <LITERAL> [^'\n]++ ]=] },
}

---Each form, above and below, matches only in a text that has one of these in some letter case.
local signs = "-----begin k_test whsec xapp- hooks.slack ya29. gocspx- hf_ sg. eyj authorization :// \z
  pass secret token key mysql mariadb login mongo -cli sqlcmd zip ldap curl identified"

---Compiling the forms takes as long as a whole run, so a text up to this size is first searched for their signs.
local SHORT_TEXT <const> = 4096

for _, token in ipairs(require "luahook.tokens") do
  table.insert(AT_WORD_START, 1, { token[1], table.concat(token, "", 2) })
  signs = signs .. " " .. token[3]:lower()
end

-- stylua: ignore
local ANYWHERE = {
  { "password", [=[ :// [^\s:/@]{0,100}+ : \K <LITERAL> (?! pass(?:word)? @ [^\s/@]*+ (?!@) )  # in a URL
                    [^\s/"']{1,200} (?= @[\w[] ) ]=] },
  { "password", [=[ (?i: <PASSWORD> <ASSIGNED> ["'] \K <LITERAL> (?! <RULES> | [^\s"']{0,99}? <PASSWORD> ) )
                    [^\s"']{8,200}+ (?= ["'] ) ]=] },
  { "secret",   [=[ <NAME> :[-=] (?!<SETTING>) ["']? \K <LITERAL>  # a default in the shell
                    [^\s"'{}]{1,500}+ (?= ["']? \} ) ]=] },
  { "secret",   [=[ (?: <NAME> | _PASS | (?<!PUBLIC)_KEY (?= =["']? [\w+/=-]{20} ) ) =  # as in an environment
                    (?! = | <SETTING> | [\w.]{1,60}+ [([] ) <ARGUMENT> ]=] },
  { "secret",   [=[ (?: <NAME> | (?i: <PASSWORD> ) ) :[ ] \K <LITERAL>  # as in YAML, unless it is a type or a field
                    (?! (?: [Ss]tring | Buffer | boolean | undefined | unknown | required | optional | password
                          | [A-Za-z_]++\.[A-Za-z_.]++ ) \b | <IDENTIFIER> | :\w++: )
                    [^\s"',;()<>[\]{}]{6,500}+ (?= \r?\n | \z ) ]=] },
  { "secret",   [=[ (?i: <NAME> ) (?! :[-+?] ) <ASSIGNED>                             # elsewhere it may be code, so
                    (?: \\?["'] (?!<RULES>) | (?! <IDENTIFIER> | <OPERAND> ) )        # it must be no name,
                    \K <LITERAL>
                    (?= [^\s"',;]{0,99}? \d ) (?= [^\s"',;]{0,99}? [A-Za-z] )         # mix digits and letters,
                    (?! [A-Za-z_]\w{0,20}+ \. [A-Za-z_][\w.]{0,20}+ (?![^\s,;)]) )    # be no field,
                    [^\s"'`\\,;&()<>[\]{}]{8,500}+ (?! [(<[] )                        # and no call
                    (?: \w++ | (?!<AFTER>) [^\s"'\\,;&)] )*+ ]=] },
}

local kinds = {} ---@type string[] By group.
local compiled ---@type luahook.Regex?

---@param pattern string
---@return string
local function expand(pattern)
  return (pattern:gsub("<([%u_]+)>", function(name) return expand(PARTS[name]) end))
end

---Each alternative ends in an empty group, which tells the kind.
---@param forms string[][]
---@return string
local function any_of(forms)
  local alternatives = {}
  for index, form in ipairs(forms) do
    kinds[#kinds + 1], alternatives[index] = form[1], "(?:" .. form[2] .. ")()"
  end
  return "(?:" .. table.concat(alternatives, "|") .. ")"
end

---@return luahook.Regex
local function regex()
  compiled = compiled or hook.re(expand("<START>" .. any_of(AT_WORD_START) .. "|" .. any_of(ANYWHERE)), "x")
  return compiled
end

---@param text string
---@return boolean
local function may_match(text)
  if compiled or #text > SHORT_TEXT then return true end
  local lower = text:lower()
  for sign in signs:gmatch "%S+" do
    if lower:find(sign, 1, true) then return true end
  end
  return false
end

---@param ... any The groups of a match.
---@return string?
local function kind_of(...)
  for group, kind in ipairs(kinds) do
    if select(group, ...) then return kind end
  end
end

---The first credential in `text`.
---@param text string
---@return string? kind Such as "GitHub token".
---@return integer? first
---@return integer? last
function M.find(text)
  local found = may_match(text) and { regex():find(text) } or {}
  if not found[1] then return nil end
  return kind_of(table.unpack(found, 3)), found[1], found[2]
end

---@param ... string|false
---@return string
local function label(...) return ("[redacted %s]"):format(kind_of(...)) end

---Replaces each credential with `[redacted KIND]`: in a string, or in every string of a table, which is changed in place.
---@generic T
---@param value T
---@return T redacted
---@return integer count
function M.redact(value)
  if type(value) == "string" and may_match(value) then return regex():gsub(value, label) end
  if type(value) ~= "table" then return value, 0 end
  local total = 0
  for key, item in pairs(value) do
    -- A field's name can give its value away, as it does in text.
    local name = type(key) == "string" and type(item) == "string" and key .. ': "' or ""
    local redacted, count = M.redact(item)
    if count == 0 and name ~= "" then
      local kind, first = M.find(name .. item:sub(1, 600))
      if first == #name + 1 then
        redacted, count = ("[redacted %s]"):format(kind), 1
      end
    end
    value[key], total = redacted, total + count
  end
  return value, total
end

---Replaces each of the project's own secrets with `[redacted NAME]`, as the starter scripts do in a tool's output. It
---takes a value as `redact` does. A pack cannot know those secrets, so there it changes nothing.
---@generic T
---@param value T
---@return T redacted
function M.redact_known(value)
  local is_in_pack = require("luahook.native.bridge").ask ~= nil
  if is_in_pack then return value end
  return (require("luahook.secrets.known").redact(value))
end

return M
