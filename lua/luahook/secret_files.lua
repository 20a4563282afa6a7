-- Which files hold secrets, going by their paths: .env files, private keys and the credentials of tools.
local among = require "luahook.among"
local hook = require "luahook"

local NAMES = " .netrc _netrc .pgpass .pypirc .git-credentials .vault-token .my.cnf .s3cfg .boto .credentials.json"
  .. " credentials.json application_default_credentials.json oauth_creds.json credentials.tfrc.json"
  .. " .dev.vars rclone.conf kubeconfig .ssh .aws .gnupg .azure .kube "

---A folder's name and a file's.
local PAIRS = " .aws/credentials .kube/config .docker/config.json gh/hosts.yml .codex/auth.json .cargo/credentials.toml"
  .. " .gem/credentials .config/gcloud gcloud/credentials.db gcloud/access_tokens.db .azure/accesstokens.json"
  .. " .azure/msal_token_cache.json .azure/credentials .gnupg/secring.gpg etc/shadow etc/gshadow"
  .. " age/keys.txt .streamlit/secrets.toml containers/auth.json huggingface/token "

---What people keep elsewhere, and link to from the home folder.
local OFTEN_LINKED = " .ssh .aws .gnupg .azure .kube .docker .codex .config/gh .config/gcloud .netrc .npmrc "

local KEY_EXTENSIONS = " pem key p8 p12 pfx ppk jks keystore "

---Words that mark a file as a pattern to copy, or as the public half of a key.
local HARMLESS = " example examples sample template tmpl tpl dist default defaults schema md ts js "
local PUBLIC = " pub public pubkey publickey "
local CERTIFICATE = " cert certs certificate cacert crt csr ca chain fullchain bundle dhparam "
local PUBLIC_IN_SSH = " config known_hosts known_hosts.old authorized_keys allowed_signers "

---@param list string
---@param name string
local function has_word_of(list, name)
  for word in name:gmatch "%a+" do
    if among(word, list) then return true end
  end
  return false
end

---@param path string
local function is_in_secret_folder(path)
  for _, folder in ipairs { "/.gnupg/private", "/.aws/sso/", "/.aws/cli/cache", "/gcloud/legacy_credentials" } do
    if path:find(folder, 1, true) then return true end
  end
  return false
end

---It holds copies of any file.
---@param path string
local function is_undo_store(path)
  return (path:find "/luahook/undo/data%f[/\0]" or path:find "/state/luahook/undo$") ~= nil
end

---@param name string
local function is_ssh_key(name)
  local kind = name:match "^id_(%a+)" or name:match "^deploy_(%a+)$" or name:match "key_(%a+)$"
  return among(kind, " rsa dsa ecdsa ") or name:find "^id_ed25519" ~= nil or name:find "_ed25519$" ~= nil
end

---@param name string
local function is_cloud_key(name)
  return (name:find "service[_-]?account" or name:find "^client_secret") ~= nil and not has_word_of(HARMLESS, name)
end

---@param path string
---@return boolean
local function is_named_as_secret(path)
  local lower = path:lower()
  local above, name = lower:match "^(.*)/(.*)"
  if not name then return false end
  local folder, extension = above:match "^.*/(.*)" or "", name:match "^.*%.(.*)" or "?"
  if extension == "env" or name:find "^%.env[._~-]" then return name ~= "go.env" and not has_word_of(HARMLESS, name) end
  if among(extension, KEY_EXTENSIONS) then
    local is_certificate = extension == "pem" and has_word_of(CERTIFICATE, name) and not name:find "key"
    return not (is_certificate or has_word_of(HARMLESS, name) or has_word_of(PUBLIC, name))
  end
  local is_plain_text = extension == "txt" or extension == "?"
  if folder:find "^%.?secrets$" and is_plain_text and name:find "passw" then return not has_word_of(HARMLESS, name) end
  if folder == ".ssh" then return extension ~= "pub" and not among(name, PUBLIC_IN_SSH) end
  return among(name, NAMES)
    or among(folder .. "/" .. name, PAIRS)
    or extension == "?" and is_ssh_key(name)
    or extension == "json" and is_cloud_key(name)
    or name == ".npmrc" and path == (hook.home or "") .. "/.npmrc"
    or name == "environ" and above:find "^/proc/" ~= nil
    or name:find "^ssh_host_.*_key$" ~= nil
    or lower:find("/.", 1, true) ~= nil and is_in_secret_folder(lower)
    or lower:find("/luahook/undo", 1, true) ~= nil and is_undo_store(lower)
end

local moved ---@type table<string, string>?

---@return table<string, string> usual_paths By the real path to which a link or a variable leads.
local function moved_secrets()
  if moved then return moved end
  moved = {}
  local entry = require("luahook.native.files").entry
  for name in (hook.home and OFTEN_LINKED or ""):gmatch "%S+" do
    local usual = hook.home .. "/" .. name
    if entry(usual) == "link" then moved[hook.path.real(usual)] = usual end
  end
  local codex = os.getenv "CODEX_HOME"
  if codex and codex ~= "" then moved[hook.path.real(codex)] = "/.codex" end
  return moved
end

---@param path string
local function is_moved_secret(path)
  for real, usual in pairs(moved_secrets()) do
    local below = hook.path.inside(real, path)
    if below and is_named_as_secret(below == "" and usual or usual .. "/" .. below) then return true end
  end
  return false
end

---@class luahook.secret_files
local M = {}

---The same test as `is_secret` by the path alone, which costs no system call.
M.is_named_as_secret = is_named_as_secret

---Whether a file's name marks it as a pattern to copy.
---@param name string In lower case.
---@return boolean
function M.is_example(name) return has_word_of(HARMLESS, name) end

---Whether a file holds secrets, by its own name or by that of a link to or from it.
---@param path string Absolute.
---@return boolean
function M.is_secret(path)
  if is_named_as_secret(path) then return true end
  local real = hook.path.real(path)
  return real ~= path and is_named_as_secret(real) or is_moved_secret(real)
end

return M
