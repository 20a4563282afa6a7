-- Which files redaction learns secrets from. Beside those that the guard asks about, there are some that mix secrets
-- with settings which the agent may read.
local among = require "luahook.among"
local is_code = require("luahook.secrets.assignments").is_code
local secret_files = require "luahook.secret_files"

---@class luahook.secrets.file_names
local M = {}

local NAMES <const> = " .envrc .flaskenv .npmrc .secret .secrets "
local DATA_EXTENSIONS <const> = " cfg conf env ini json properties toml txt yaml yml "
local OTHER_EXTENSIONS <const> = " key p8 pem ppk sh tfvars "

---@param path string
---@return boolean
local function is_in_secrets_folder(path)
  local above = path:match "^(.*/)" or ""
  return (above:find "/%.?secrets/$" or above:find "/%.?secrets/[^/]+/$" or above:find "/%.envs/") ~= nil
end

---@param path string
---@return string
local function name_of(path) return (path:match "^.*/(.*)" or path):lower() end

---Whether a file has one of the names that only secret files have.
---@param path string
---@return boolean
function M.is_sure(path)
  local name = name_of(path)
  if among(name, NAMES) or name:find "^%.?secrets?%.%a+$" or name:find "^%.dev%.vars" then return true end
  if name:find "%.tfvars$" or name:find "%.tfvars%.json$" then return true end
  local is_plain_text = name:find "%.txt$" or not name:find "%."
  if is_plain_text and path:find "/%.?secrets/[^/]*$" then return true end
  return secret_files.is_named_as_secret(path)
end

---Such as `db-secret.yaml`, or `db.yaml` in a folder of secrets.
---@param path string
---@return boolean
local function is_likely(path)
  local name = name_of(path)
  local extension = name:match "^.+%.(.*)"
  if extension and not among(extension, DATA_EXTENSIONS) then return false end
  local is_marked = extension and name:find "%f[%a]secrets?%f[%A]" or is_in_secrets_folder(path)
  return is_marked and not secret_files.is_example(name)
end

---Whether a file that the call reads counts.
---@param path string
---@return boolean
function M.is_source_when_read(path) return M.is_sure(path) or is_likely(path) end

---Whether a file counts for every call. A document such as `secrets.md` does not, since it has examples.
---@param folder string
---@param name string
---@return boolean
function M.is_source(folder, name)
  local lower = name:lower()
  local extension = lower:match "^[^.].*%.(.*)"
  local is_of_a_usual_form = not extension or among(extension, DATA_EXTENSIONS) or among(extension, OTHER_EXTENSIONS)
  if not is_of_a_usual_form and not (lower:find "^secret" and is_code(lower)) then return false end
  return M.is_source_when_read(folder .. "/" .. name)
end

return M
