-- Files that an agent should neither change nor delete: a repository's own, the settings of agents and of luahook, and
-- what decides how the user's shell starts and how the user logs in.
local agent_files = require "luahook.agent_files"
local hook = require "luahook"
local places = require "luahook.guard.places"

local inside = hook.path.inside

local SHELL_PROFILES <const> = " .profile .bashrc .bash_profile .bash_login .bash_logout .bash_aliases .zshrc \z
  .zshenv .zprofile .zlogin .cshrc .tcshrc .kshrc .config/fish/config.fish "

local luahooks_own ---@type string[]?

---The scripts and the binary that runs them. A folder that holds the project as well is left to the rules of deletion.
---@param path string
---@param whole boolean
---@return boolean
local function reaches_luahook(path, whole)
  luahooks_own = luahooks_own
    or { hook.scripts, hook.path.real(hook.scripts), require("luahook.native.bridge").places().executable }
  for _, place in ipairs(luahooks_own) do
    if inside(place, path) then return true end
    if whole and inside(path, place) and not inside(path, hook.project) then return true end
  end
  return false
end

---@param path string
---@param effect luahook.Effect
---@return boolean
local function is_user_setting(path, effect)
  local below = hook.home and (inside(hook.home, path) or inside(places.home, path))
  if not below then return false end
  if SHELL_PROFILES:find(" " .. below .. " ", 1, true) then return effect.how ~= "create" end
  if below == ".ssh/known_hosts" and effect.how == "append" then return false end
  local is_in_ssh = below == ".ssh" or below:find "^%.ssh/" ~= nil
  return is_in_ssh and effect.how ~= "create" and effect.how ~= "permissions"
end

---@param path string
---@param effect luahook.Effect
---@return string? rule
local function rule_for(path, effect)
  local whole = effect.recursive == true
  if (path:lower() .. "/"):find("/.git/", 1, true) and not places.is_temporary(path) then return "git-folder" end
  if agent_files.is_setting(path, whole) or reaches_luahook(path, whole) then return "agent-settings" end
  if is_user_setting(path, effect) then return "user-settings" end
end

---Judges the file of a write or a deletion, as it is written and as links lead to it.
---@param call luahook.guard.Call
---@param effect luahook.Effect
---@return boolean is_protected
return function(call, effect)
  local is_open = effect.pattern and effect.pattern:find "\0"
  local written = is_open and effect.pattern or effect.path
  if not written then return false end
  local path = written:gsub("\0", "?")
  local real = is_open and path or hook.path.real(path)
  local rule = rule_for(path, effect) or real ~= path and rule_for(real, effect)
  if rule then call:report(rule, written, real) end
  return rule and true or false
end
