-- Picks the secrets out of a file or a variable. A value counts only if its name or its place says that it is secret,
-- and it is a password or so random that no ordinary text holds it by chance.
local assignments = require "luahook.secrets.assignments"
local has_random_part = require("luahook.native.secrets").has_random_part
local labels = require "luahook.secrets.labels"
local passwords = require "luahook.secrets.passwords"
local spellings_of = require "luahook.secrets.spellings"

local START_SIZE <const> = require("luahook.native.secrets").START_SIZE

---@class luahook.secrets.values
local M = {}

---@class luahook.secrets.Found
---@field anywhere table<string, string> Names by value, of the secrets that are known wherever they stand.
---@field placed luahook.secrets.Placed
---@field names table<string, true> Of the secrets of both kinds.
---@field distinctive table<string, { name: string, place: string }> Passwords that `finish` has yet to give a kind.
---@field identities table<string, true> What the project and its users, databases and hosts are called.

local LONGEST_NAME <const> = 64
local LONGEST_VALUE <const> = 8192

---A value with no telling name must have this many letters and digits in a row.
local SHORTEST_UNNAMED <const> = 20

---Most variables are told from secret ones by this alone, which is far quicker than taking them apart.
---@param text string
---@return boolean
local function may_give_secret(text)
  return has_random_part(text) or passwords.has_place(text) or text:find "@" ~= nil or text:find "AUTH=" ~= nil
end

---A manual's example is no secret, and neither is `P@ssw0rd123!`.
---@param value string
---@return boolean
local function is_random(value)
  if value:find("EXAMPLE", 1, true) or value:find "^%$[{(]" then return false end
  local without_words = value:gsub("[Pp][a@4][s$5][s$5]w[o0]rd", " "):gsub("[Ss$5][e3]cr[e3]t", " ")
  return has_random_part(without_words)
end

---As a shell writes it, in `${NAME:-default}`, or as Spring does, in `${name:default}`.
---@param value string
---@return string?
local function default_in(value)
  local in_shell = value:match "^%${[%w_]+:?[-=](.*)}$"
  return in_shell or value:match "^%${[%w_.]+:([^?+].*)}$"
end

---@param found luahook.secrets.Found
---@param name string
---@param value string
local function add_anywhere(found, name, value)
  found.names[name] = true
  for _, spelling in ipairs(spellings_of(value)) do
    if #spelling >= START_SIZE then found.anywhere[spelling] = found.anywhere[spelling] or name end
  end
end

---@param found luahook.secrets.Found
---@param name string
---@param value string
---@param place string? The name that stands before the value, or `IN_ADDRESS`. A password need not be random.
local function add(found, name, value, place)
  value = default_in(value) or value
  if found.anywhere[value] or found.distinctive[value] or #value > LONGEST_VALUE then return end
  name = name:sub(1, LONGEST_NAME):gsub("[^%w_.-]", "_")
  if is_random(value) then return add_anywhere(found, name, value) end
  if not place or labels.is_about_passwords(place) then return end
  local is_password = place == passwords.IN_ADDRESS or place:upper():find "PASS" or place:upper():find "PWD?$"
  if is_password and passwords.is_distinctive(value) then
    found.names[name], found.distinctive[value] = true, { name = name, place = place }
  elseif passwords.add(found.placed, place, value, name) then
    found.names[name] = true
  end
end

---@param found luahook.secrets.Found
---@param text string
local function add_identities(found, text)
  for _, pattern in ipairs { "[%w_-]+", "%w+" } do
    for word in text:gmatch(pattern) do
      found.identities[word] = true
    end
  end
end

---@param value string
---@return boolean
local function is_path(value)
  local is_base64 = value:find "^[%w+/=]+$"
  return not is_base64 and (value:find "^[.~]*/" or value:find "^%a:[/\\]") ~= nil
end

---@param value string
---@return boolean
local function is_address(value) return value:find "^[%w+.:-]+://" ~= nil end

---@param found luahook.secrets.Found
---@param name string?
---@param text string
local function add_private_keys(found, name, text)
  for body in text:gmatch "PRIVATE KEY[ %u]*%-%-%-%-%-([^-]*)" do
    for line in body:gsub("\\[rn]", "\n"):gmatch "[%w+/=]+" do
      add(found, name or "PRIVATE_KEY", line)
    end
  end
end

---What any text gives away by its form: a private key, the password in an address, and a value after a secret's name,
---as in JSON, YAML, a query or a connection string.
---@param found luahook.secrets.Found
---@param name string? Of the variable that holds the text.
---@param text string
---@param is_code boolean
local function add_parts(found, name, text, is_code)
  add_private_keys(found, name, text)
  for login, host_and_path in text:gmatch "://([^%s/\"']*)@([%w_.:/-]*)" do
    add_identities(found, (login:match "^(.-):" or "") .. " " .. host_and_path)
    add(found, name or "password", login:match ":(.*)" or login, login:find ":" and passwords.IN_ADDRESS or nil)
  end
  for password in text:gmatch ":([^%s:\"']*)@tcp%(" do -- as Go's driver for MySQL takes it
    add(found, name or "password", password, passwords.IN_ADDRESS)
  end
  for _, each in ipairs(assignments.all(text, is_code)) do
    if not is_path(each.first_word) then
      add(found, name or each.key, each.whole, each.key)
      if each.first_word ~= each.whole then -- the rest may be a note
        add(found, name or each.key, each.first_word, passwords.is_distinctive(each.first_word) and each.key or nil)
      end
    end
  end
end

---@param found luahook.secrets.Found
---@param name string
---@param text string
local function add_long_words(found, name, text)
  for word in text:gmatch "[%w_+=-]+" do
    if word:find(("%w"):rep(SHORTEST_UNNAMED)) then add(found, name, word) end
  end
end

---@return luahook.secrets.Found
function M.none() return { anywhere = {}, placed = {}, names = {}, distinctive = {}, identities = {} } end

---Decides where each distinctive password is known. In development one is often just the name of the project or of its
---database, which the source has everywhere.
---@param found luahook.secrets.Found
---@param project string Its folder.
function M.finish(found, project)
  add_identities(found, project)
  for value, password in pairs(found.distinctive) do
    if found.identities[value] then
      passwords.add(found.placed, password.place, value, password.name)
    else
      add_anywhere(found, password.name, value)
    end
  end
end

---Learns from one variable of the environment, or of a .env file.
---@param found luahook.secrets.Found
---@param name string
---@param value string
function M.add_from_variable(found, name, value)
  if labels.is_identity(name) and not value:find "[:@=]" and not labels.is_secret(name) then
    add_identities(found, value)
  end
  if not may_give_secret(name .. "=" .. value) or is_path(value) then return end
  add_parts(found, name, value, false)
  local upper = name:upper()
  if is_address(value) then
    local holds_key_in_path = upper:find "HOOK" or upper:find "RPC" or value:find "hooks?[./]"
    if holds_key_in_path then add_long_words(found, name, value:match "://[^/]*(.*)") end
  elseif labels.is_secret(name) and not value:find '^{%s*"' and not value:find "%-%-%-%-%-BEGIN " then
    add(found, name, value, name)
    local after_user = upper:find "AUTH$" and value:match "^[%w_.-]+[:/](%S+)$"
    if after_user then add(found, name, after_user, passwords.IN_ADDRESS) end
    for word in value:gmatch "%S+" do -- as in `Bearer TOKEN`
      add(found, name, word)
    end
  end
end

---In a .env file even a name such as `OPENAI` may stand for a key.
---@param name string
---@param value string
---@return boolean
local function is_unnamed_key(name, value)
  if is_path(value) or not value:find "^[%w_+/=.:-]+$" or is_address(value) then return false end
  local long_word = value:match(("%w"):rep(SHORTEST_UNNAMED) .. "%w*")
  return long_word ~= nil and long_word:find "%d" ~= nil and has_random_part(long_word) and not labels.is_public(name)
end

---@param found luahook.secrets.Found
---@param text string
local function add_from_dotenv(found, text)
  for _, entry in ipairs(require("luahook.dotenv").entries(text)) do
    if entry.name then
      M.add_from_variable(found, entry.name, entry.value)
      if is_unnamed_key(entry.name, entry.value) then add(found, entry.name, entry.value) end
    end
  end
end

---All that a file's path says about how to read it.
---@param path string
---@return string name
---@return boolean is_below_secrets
local function form_of(path) return path:match("[^/]*$"):lower(), path:find "/%.?secrets/" ~= nil end

---@param found luahook.secrets.Found
---@param path string
---@param text string
local function add_from_text(found, path, text)
  local name, is_below_secrets = form_of(path)
  if not may_give_secret(name .. "\n" .. text) then return end
  if name:find "%.env" or name:find "env$" or name:find "%.vars" then
    -- A key that is commented out is often still valid.
    add_from_dotenv(found, (("\n" .. text):gsub("\n[ \t]*#+", "\n")))
  elseif name == ".pgpass" then
    text = text:gsub("%f[^\n\0][^\n:]*:[^\n:]*:[^\n:]*:[^\n:]*:", "password=")
  elseif name:find "netrc$" then
    text = text:gsub("password%s+", "password=")
  elseif name:find "%.key$" or name:find "token$" or is_below_secrets then
    add(found, name, text:match "^%s*(%S+)%s*$" or "", (name:gsub("%.txt$", "")))
  end
  add_parts(found, nil, text, assignments.is_code(name))
end

---Two files with the same identity give the same secrets.
---@param path string
---@param content string
---@return string
function M.identity_of_file(path, content)
  local name, is_below_secrets = form_of(path)
  return (is_below_secrets and "secrets/" or "") .. name .. "\0" .. content
end

---Learns from a secret file.
---@param found luahook.secrets.Found
---@param path string
---@param content string
function M.add_from_file(found, path, content)
  local decode = require("luahook.dotenv").decode
  add_from_text(found, path, decode(content))
  -- A file is partly UTF-16 once both Windows PowerShell and another program have added lines to it.
  if content:find("\0", 1, true) then add_from_text(found, path, decode((content:gsub("[\0\254\255]", "")))) end
end

return M
