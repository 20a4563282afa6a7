-- Files that an agent should neither change nor delete: a repository's own, the settings of agents and of luahook, and
-- what decides how the user's shell starts and how the user logs in.
local agent_files = require "luahook.agent_files"
local among = require "luahook.among"
local hook = require "luahook"
local places = require "luahook.guard.places"

local inside = hook.path.inside

local EXECUTABLE_BITS <const> = 0x49 -- 0111 in octal

local SHELL_PROFILES <const> = " .profile .bashrc .bash_profile .bash_login .bash_logout .bash_aliases .zshrc \z
  .zshenv .zprofile .zlogin .cshrc .tcshrc .kshrc .config/fish/config.fish "

local scripts = hook.path.real(hook.scripts)
local executable ---@type string?

---A folder that holds the project as well is left to the rules of deletion.
---@param path string
---@param whole boolean
---@param place string
---@return boolean
local function reaches(path, whole, place)
  if inside(place, path) then return true end
  return whole and inside(path, place) ~= nil and not inside(path, hook.project)
end

---The scripts, and the binary that runs them. Finding the binary is slow, so that waits for a file that could be it.
---@param path string
---@param whole boolean
---@return boolean
local function reaches_luahook(path, whole)
  if reaches(path, whole, hook.scripts) or reaches(path, whole, scripts) then return true end
  local status = require("luahook.native.files").stat(path)
  if not status or status.mode & EXECUTABLE_BITS == 0 then return false end
  executable = executable or require("luahook.native.bridge").places().executable
  return executable ~= nil and reaches(path, whole, executable)
end

---@param path string
---@param effect luahook.Effect
---@return boolean
local function is_user_setting(path, effect)
  local below = hook.home and (inside(hook.home, path) or inside(places.home, path))
  if not below then return false end
  if below == ".ssh/authorized_keys" then return effect.how ~= "permissions" end
  if not (among(below, SHELL_PROFILES) or below == ".ssh" or below:find "^%.ssh/") then return false end
  local keeps_content = effect.how == "create" or effect.how == "append" or effect.how == "permissions"
  return not keeps_content and hook.fs.stat(path) ~= nil
end

---@param path string
---@param effect luahook.Effect
---@return string? rule
local function rule_for(path, effect)
  local whole = effect.recursive == true
  local is_in_git = (path:lower() .. "/"):find("/.git/", 1, true)
  if is_in_git and not places.is_temporary(path) then return "git-folder" end
  if agent_files.is_moved_setting(path, whole) or reaches_luahook(path, whole) then return "agent-settings" end
  if agent_files.is_named_as_setting(path, whole) and not places.is_temporary(path) then return "agent-settings" end
  if is_user_setting(path, effect) then return "user-settings" end
end

---Judges the file of a write or a deletion, as it is written and as links lead to it.
---@param call luahook.guard.Call
---@param effect luahook.Effect
---@return boolean is_protected
return function(call, effect)
  local is_open = effect.pattern and effect.pattern:find "\0"
  local written = is_open and effect.pattern or effect.path
  if not written or is_open and effect.script then return false end
  local path = written:gsub("\0", "?")
  local real = is_open and path or hook.path.real(path)
  local rule = rule_for(path, effect) or real ~= path and rule_for(real, effect)
  if not rule and is_open and agent_files.is_setting_below_variable(written, call.effects) then
    rule = "agent-settings"
  end
  if rule then call:report(rule, written, real) end
  return rule and true or false
end
