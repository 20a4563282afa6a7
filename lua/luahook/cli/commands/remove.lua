local consent = require "luahook.cli.packs.consent"
local installed = require "luahook.cli.packs.installed"
local places = require "luahook.cli.place"
local terminal = require "luahook.cli.terminal"

---@param options table<string, any>
---@param operands string[]
local function run(options, operands)
  local place, name = installed.place(options), operands[1]
  installed.lock(place)
  if require("luahook.cli.recipes").all()[name] and not installed.all(place)[name] then
    terminal.fail("%s is a recipe, not a pack; to remove it, delete its files and run `luahook init`", name)
  end
  installed.named(place, name)
  consent.ask_about_changes(installed.local_changes(place, name, {}), "remove " .. name, options)
  installed.remove(place, name)
  terminal.say("Removed %s from %s", name, terminal.short(place.directory))
  installed.refresh(place)
end

---@type luahook.cli.Command
return {
  summary = "Take a pack out",
  operands = "NAME",
  description = [[
Deletes the pack's folder and its record in luahook.json, and unregisters what only it used. If you have edited or added
files there, it asks first, and keeps the folder in packs/.luahook-saved.]],
  options = { installed.options.yes, installed.options.user, places.options.dir },
  example = "luahook remove lessons",
  run = run,
}
