local command_line = require "luahook.cli.command_line"
local places = require "luahook.cli.place"
local registration = require "luahook.cli.registration"
local restore = require "luahook.cli.import.restore"
local settings = require "luahook.cli.settings"
local terminal = require "luahook.cli.terminal"

---@param file luahook.cli.SettingsFile
---@param place luahook.cli.Place
---@return boolean found Whether the file registered the directory.
local function clear(file, place)
  local removed, left = registration.remove(file, place)
  if removed > 0 then
    terminal.say("Took %s out of %s", terminal.count(removed, "registration"), terminal.short(file.path))
  end
  for _, found in ipairs(left) do
    terminal.say("Left %s, which `init` did not write", settings.where(file, found.route))
  end
  return removed + #left > 0
end

---@param options table<string, any>
local function run(options)
  local scope = command_line.one_of(options, { "shared", "user" })
  local place, found, unreadable = registration.place(options), false, nil
  restore(place, scope)
  for _, file in ipairs(settings.files(place, scope)) do
    if file.scope == (scope or file.scope) and file.scope ~= "plugin" then
      unreadable = unreadable or file.problem and file
      found = not file.problem and clear(file, place) or found
    end
  end
  if unreadable then registration.expect_usable(unreadable, place) end
  -- Hooks from other settings may have run through the registration that is now gone.
  if scope and not registration.find(place) then restore(place) end
  terminal.say(found and "The scripts stay in %s" or "%s is not registered", terminal.short(place.directory))
end

---@type luahook.cli.Command
return {
  summary = "Take the registration out of the agent's settings",
  description = [[
Removes what `init` put into the settings for the directory, and puts back the hooks that `import` moved. Your scripts
and all other settings stay.]],
  options = {
    { name = "shared", help = "Change only the settings that the team commits" },
    { name = "user", help = "Work on ~/.claude/luahook, and change only your settings for all projects" },
    places.options.dir,
    places.options.client,
  },
  example = "luahook uninstall",
  run = run,
}
