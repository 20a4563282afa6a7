-- What the name beside a value says about it, for redaction by value. Many names with a secret's word in them hold only
-- a setting about that secret.
local among = require "luahook.among"
local is_secret_name = require("luahook.secrets.names").is_secret

---@class luahook.secrets.labels
local M = {}

---Words in the name of a value that is random, and yet no secret.
local PUBLIC_WORDS <const> = " ACCOUNT ADDR ADDRESS BUCKET CA CERT CHECKSUM COMMIT CONTRACT DIGEST FINGERPRINT HASH \z
  ID IDS MD PRICE PUB PUBLIC PUBLISHABLE RELEASE REV REVISION SHA TAG "

---A name that ends in one of these holds a setting, as `PASSWORD_HASHER` does.
local SETTING_ENDINGS <const> = " AGE ALG ALGO ALGORITHM ARN BACKEND CIPHER CLASS ENCODER ENCRYPTION EXPIRATION \z
  EXPIRES EXPIRY FIELD FORMAT HASHER HASHERS HINT LENGTH LIFETIME METHOD MODEL NAME PATTERN POLICY PREFIX PROVIDER \z
  REF REGEX SCHEME TIMEOUT TTL TYPE VERSION "

---With one of these after `PASSWORD`, a name may hold a key, but it holds no password.
local PASSWORD_TOPICS <const> = " AUTHENTICATION CHANGE ENABLED KEY LABEL LOGIN MAX MIN PROMPT RECOVERY REQUIRED \z
  RESET STRENGTH VALIDATION VALIDATOR VALIDATORS "

local IDENTITY_ENDINGS <const> = " DATABASE DB HOST NAME USER USERNAME "

---@param name string
---@return string words In capitals, with an underscore between them.
local function words_of(name) return (name:gsub("(%l)(%u)", "%1_%2"):gsub("[.-]", "_"):upper()) end

---Files repeat their names, and a printed certificate has one before each of its thousands of colons.
local verdicts = {} ---@type table<string, boolean>

---@param name string
---@return boolean
function M.is_secret(name)
  if verdicts[name] == nil then
    local has_secret_word = is_secret_name((name:gsub("[.-]", "_")))
    verdicts[name] = has_secret_word and not among(words_of(name):match "^.*_(.*)", SETTING_ENDINGS)
  end
  return verdicts[name]
end

---@param name string
---@return boolean
function M.is_public(name)
  for word in name:upper():gmatch "%a+" do
    if among(word, PUBLIC_WORDS) or among(word, SETTING_ENDINGS) then return true end
  end
  return false
end

---Whether a name is like `PASSWORD_RESET_SUBJECT`, or like `existingSecret`, with which a Helm chart names a secret.
---@param name string
---@return boolean
function M.is_about_passwords(name)
  local words = words_of(name)
  if words:find "EXISTING_.*SECRET$" or words:find "PULL_SECRET$" then return true end
  return among(words:match "^.*PASSWORD_(%a+)", PASSWORD_TOPICS) and not words:find "SECRET$"
end

---Whether a variable says what a user, a database or a host is called.
---@param name string
---@return boolean
function M.is_identity(name) return among(name:match "^.*_(.*)", IDENTITY_ENDINGS) or name:find "^PG[DHU]" ~= nil end

return M
