-- The rule for a stash that takes files which git does not track. Those may be the very hooks that guard the session.
-- A starter script has a built-in stand-in, but a user's own handler and the registration have none.
local agent_files = require "luahook.agent_files"
local files = require "luahook.native.files"
local has_stand_in = require("luahook.native.bridge").has_stand_in
local hook = require "luahook"
local places = require "luahook.guard.places"
local repositories = require "luahook.guard.repository"

local LARGEST_SETTINGS <const> = 4 << 20

---The events on which a handler stops a call, or keeps its output from the model.
local GUARDING_EVENTS <const> = { pretooluse = true, permissionrequest = true, posttooluse = true }

---@param name string Below the scripts directory.
---@return boolean
local function is_own_guard(name)
  local event = name:match "^[^/.]*":lower():gsub("[_-]", "")
  if not GUARDING_EVENTS[event] or not name:find "%.lua$" then return false end
  return not name:find "_spec%.lua$" and not has_stand_in(name)
end

---@param path string
---@return boolean
local function is_registration(path)
  -- The local settings have a copy of the team's entries.
  local own_settings = path:match "^(.*/%.claude/)settings%.json$"
  if own_settings and files.entry(own_settings .. "settings.local.json") then return false end
  if not path:find "%.json$" or not agent_files.is_named_as_setting(path) then return false end
  return (files.read(path, LARGEST_SETTINGS) or ""):find("luahook", 1, true) ~= nil
end

---@param call luahook.guard.Call
---@param effect luahook.Effect
return function(call, effect)
  local folder = effect.command and not effect.remote and effect.command.folder
  local repository = folder and files.repository(folder)
  if not repository or not hook.path.inside(repository.root, places.project) then return end
  local scripts = hook.path.real(hook.scripts)
  local paths = agent_files.places_in(places.project)
  if hook.path.inside(repository.root, scripts) then table.insert(paths, scripts) end
  local found = repositories.not_tracked(repository, paths, effect.resource == "git:ignored-files")
  if not found then
    return call:add(call:finding("stash-hooks", "the stash"), "git could not say what it would take")
  end
  local top = effect.pathspec and hook.path.real(effect.pathspec) or repository.root
  for _, path in ipairs(found) do
    local name = hook.path.inside(scripts, path)
    local is_hook = name and is_own_guard(name) or not name and is_registration(path)
    if is_hook and hook.path.inside(top, path) then call:report("stash-hooks", path, path) end
  end
end
