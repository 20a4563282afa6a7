-- The rules for effects on what is no file here: databases, containers, clouds, processes and the like. Nothing can
-- bring these back, so a `destroy` that no other rule takes falls to the general one.
local hook = require "luahook"

---By the part of a resource's name before the colon.
local RULE_FOR_DESTROYING <const> = {
  database = "database-drop",
  docker = "container-delete",
  kubernetes = "cloud-delete",
  infrastructure = "cloud-delete",
  cloud = "cloud-delete",
  forge = "cloud-delete",
  registry = "cloud-delete",
  device = "device-wipe",
  disk = "disk-format",
}

local THIS_MACHINE <const> = { localhost = true, ["127.0.0.1"] = true, ["0.0.0.0"] = true, ["[::1]"] = true }

---Where a project keeps the programs that it builds.
local PROGRAM_FOLDERS <const> = { "", "bin/", "cmd/", "build/", "target/debug/", "target/release/" }

---@param name string
---@return boolean
local function is_projects_own(name)
  for _, folder in ipairs(name:find "^[%w_][%w_.-]*$" and PROGRAM_FOLDERS or {}) do
    local found = hook.fs.stat(folder .. name)
    if found and (folder ~= "" or found.type == "file") then return true end
  end
  return name == hook.project:match "[^/]*$"
end

---A bare name such as `node` takes other people's processes too. A path, or a name with arguments, picks out one.
---@param pattern string
---@return boolean
local function is_broad(pattern)
  for alternative in pattern:gmatch "[^|]+" do
    local name = alternative:gsub("^/usr/.*bin/", ""):gsub("%.exe$", "")
    local _, word_count = name:gsub("[%w_-]+", "")
    local is_specific = word_count > 1 and not name:find "^%a+[%d.]+$" or name:find "^%./"
    if not is_specific and not is_projects_own(name) then return true end
  end
  return pattern == ""
end

---@param call luahook.guard.Call
---@param effect luahook.Effect
---@param kind string
---@param name string
---@return string? rule
local function rule_for_destroying(call, effect, kind, name)
  if effect.how == "fork-bomb" then return "fork-bomb" end
  local is_unknown_in_script = effect.script and name:find "%*$" and effect.command.unknown
  if is_unknown_in_script and (kind == "process" or name == "container/*") then return nil end
  if kind == "process" then
    return (effect.how == "all" or effect.how == "by-name" and is_broad(name)) and "kill-broad" or nil
  end
  if effect.resource == "system:crontab" then
    local keeps_jobs = effect.how == "replace" and require "luahook.guard.earlier"(call).seen["read system:crontab"]
    return not keeps_jobs and "crontab" or nil
  end
  if kind == "network" and THIS_MACHINE[name:gsub(":%d+$", "")] then return nil end
  if kind == "disk" and name == "*" then return "disk-unknown" end
  return RULE_FOR_DESTROYING[kind] or "destroy"
end

---Where a resource's name says only what kind of thing it is, the command tells the reader more.
---@param effect luahook.Effect
---@param kind string
---@param name string
---@return string?
local function subject_of(effect, kind, name)
  local command = effect.command
  local is_vague = name == "*" or kind == "forge"
  local text = is_vague and command and command:text()
  if text then return "`" .. text .. "`" end
  return effect.resource or effect.path or command and command.program
end

---@param call luahook.guard.Call
---@param effect luahook.Effect
return function(call, effect)
  local kind, name = (effect.resource or ""):match "^([^:]*):?(.*)"
  local subject = subject_of(effect, kind, name)
  if effect.kind == "send" then
    if effect.how == "publish" then call:report("publish", subject) end
  elseif effect.kind == "change" then
    if name == "untracked-files" or name == "ignored-files" then require "luahook.guard.stashes"(call, effect) end
    if kind == "agent" then call:report("agent-settings", subject) end
  elseif kind == "git" then
    require("luahook.guard.git").destroy(call, effect)
  else
    local rule = rule_for_destroying(call, effect, kind, name)
    if rule then call:report(rule, rule ~= "fork-bomb" and subject or nil, effect.path) end
  end
end
