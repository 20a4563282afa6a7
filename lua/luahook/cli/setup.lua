-- Registers a scripts directory for the commands that set one up, in the settings that their options ask for.

local command_line = require "luahook.cli.command_line"
local files = require "luahook.native.files"
local hook = require "luahook"
local registration = require "luahook.cli.registration"
local settings = require "luahook.cli.settings"
local terminal = require "luahook.cli.terminal"

---@class luahook.cli.setup
local M = {}

---@param place luahook.cli.Place
---@param scope string?
---@return luahook.cli.SettingsFile
local function file_for(place, scope)
  local registered = not scope and registration.find(place)
  if registered and registered.scope ~= "plugin" then return registered end
  for _, file in ipairs(settings.files(place, scope)) do
    if file.scope == (scope or file.scope) then return file end
  end
  return terminal.fail("%s has no %s settings here", place.client.title, scope)
end

---The agent's own folder, such as ~/.claude, is no project, though a repository below it may be.
---@param place luahook.cli.Place
local function expect_project(place)
  local users_settings = place.client.settings(place.project).user
  if not users_settings then return end
  local folder = hook.path.real(hook.path.resolve("..", users_settings))
  if not hook.path.inside(folder, hook.path.real(hook.cwd)) then return end
  local repository = files.repository(hook.cwd)
  if repository and repository.root ~= folder and hook.path.inside(folder, repository.root) then return end
  terminal.fail("this is %s's own folder; add --user for all your projects, or run it in one", place.client.title)
end

---The settings in which to register the directory. It ends the command if they cannot take it.
---@param place luahook.cli.Place
---@param options table<string, any>
---@return luahook.cli.SettingsFile
function M.settings_file(place, options)
  local scope = command_line.one_of(options, { "shared", "user" })
  if not (options.user or options.dir or registration.find(place)) then expect_project(place) end
  local file = file_for(place, scope)
  registration.expect_usable(file, place)
  return file
end

---@param file luahook.cli.SettingsFile
---@param place luahook.cli.Place
---@param needs luahook.cli.Need[]
---@param messages table<string, string>? What the agent shows while hooks run.
function M.register(file, place, needs, messages)
  local changed = registration.write(file, place, needs, messages)
  local sentence = changed and "Registered %s in %s" or "%s is already registered in %s"
  terminal.say(sentence, terminal.short(place.directory), terminal.short(file.path))
  registration.keep_out_of_git(file)
  if not registration.copy_for_subfolders(file, place, needs, messages) then
    registration.drop_local_double(place, file)
  end
end

return M
