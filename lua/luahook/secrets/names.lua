-- Which variables hold secrets, going by their names. The guard and redaction by value share this.

---@class luahook.secrets.names
local M = {}

---Parts of a variable's name. An underscore also stands for its start or its end.
local SECRET_WORDS <const> =
  { "KEY_", "SECRET", "TOKEN_", "PASSW", "PASS_", "PASSPHRASE", "_PW_", "CREDENTIAL", "_PAT_", "_DSN_" }

---@param name string
---@return boolean
function M.is_secret(name)
  local words = "_" .. name:upper() .. "_"
  if words:find "_PUBLI[CS]" or words:find "_FILE_$" or words:find "_PATH_$" or words:find "_DIR_$" then
    return false
  end
  words = words:gsub("BYPASS", ""):gsub("COMPASS", ""):gsub("ASKPASS", "")
  for _, word in ipairs(SECRET_WORDS) do
    if words:find(word, 1, true) then return true end
  end
  return words:find "._PWD_" ~= nil or words:find "_AUTH_$" ~= nil
end

return M
