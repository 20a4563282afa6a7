local command_line = require "luahook.cli.command_line"
local edit = require "luahook.cli.edit"
local editor = require "luahook.cli.editor"
local files = require "luahook.native.files"
local hook = require "luahook"
local installed = require "luahook.cli.clients.installed"
local lists = require "luahook.lists"
local places = require "luahook.cli.place"
local programs = require "luahook.cli.program"
local session = require "luahook.cli.session"
local setup = require "luahook.cli.setup"
local survey = require "luahook.cli.survey"
local system = require "luahook.native.system"
local terminal = require "luahook.cli.terminal"

---@param given string[]?
---@return table<string, string> messages By event, or "" for all.
local function status_messages(given)
  local messages = {}
  for _, text in ipairs(given or {}) do
    local name, rest = text:match "^([%w_-]+)=(.*)"
    local event = name and require("luahook.cli.schema").event(name)
    messages[event and event.name or ""] = rest or text
  end
  return messages
end

---Only a directory that `init` has not seen gets the starters, so that one that the user has deleted stays away.
---@param directory string
---@return boolean
local function is_new(directory)
  local layout = system.layout(directory)
  return not places.is_pack(directory) and not (layout and hook.fs.stat(directory .. "/" .. editor.CONFIG))
end

---@param directory string
local function lay_starters(directory)
  local starters = system.embedded "scripts/"
  for _, name in ipairs(lists.keys(starters)) do
    local path = directory .. "/" .. name
    local folder, leaf = path:match "^(.*)/(.*)$"
    local is_taken = (files.list(folder) or {})[leaf] -- even by a link that leads nowhere
    if not is_taken and edit.create(path, starters[name]) then terminal.say("Wrote %s", terminal.short(path)) end
  end
end

---@param place luahook.cli.Place
---@param file luahook.cli.SettingsFile
---@param found luahook.cli.Survey
local function advise(place, file, found)
  local troubled = found.faults[1] or found.strays[1] or system.missing_files(place.directory)
  for _, need in ipairs(found.needs) do
    troubled = troubled or lists.any(need.handlers, function(line) return line.failure end)
  end
  for _, need in ipairs(found.needs) do
    if installed.is_older(place.client, need.event.since) then
      local advice = "%s %s has no %s event. Run `luahook init` again once you have %s or later."
      terminal.say(advice, place.client.title, installed.version(place.client), need.event.name, need.event.since)
    end
  end
  if troubled then terminal.say "Something in the directory needs mending: see `luahook check`." end
  if file.scope == "shared" then terminal.say "Everyone who uses these settings needs luahook on PATH." end
  if file.scope == "shared" and not programs.on_path "luahook" then terminal.say "It is not on yours." end
  if file.scope == "local" and file.path == place.client.settings(place.project).shared then
    terminal.say "That file now holds a path of this machine: if the team commits it, add --shared."
  end
  if file.scope == "local" and places.is_home(place.project) then
    terminal.say "This covers only sessions that start in your home folder. To cover all your projects, add --user."
  end
  if place.client.after_init then terminal.say("%s", place.client.after_init) end
end

---@param options table<string, any>
local function run(options)
  local starters = command_line.one_of(options, { "starters", "no-starters" })
  local place, messages = places.intended(options), status_messages(options.status_message)
  local file = setup.settings_file(place, options)
  local _ <close> = edit.lock(place.directory)
  if starters == "starters" or not starters and is_new(place.directory) then lay_starters(place.directory) end
  editor.write(place.directory)
  terminal.must(system.note_files(place.directory, starters == "no-starters"))
  local found = survey(place)
  setup.register(file, place, found.needs, messages)
  advise(place, file, found)
  local _, advice = require("luahook.cli.import.entries").advice(place, file.scope == "user")
  if advice then terminal.say("%s", advice) end
  session.mention_passed_over(options)
end

---@type luahook.cli.Command
return {
  summary = "Lay down the starter scripts, and register them with the agent",
  description = [[
Makes .claude/luahook in this project, with the starter scripts and help for your editor, and registers it in
.claude/settings.local.json, or wherever it is registered already. Run it again after adding a handler for another
event, or raising a limit. It keeps all other settings, and never overwrites a script.]],
  options = {
    { name = "shared", help = "Register in the settings that the team commits, with no path of this machine" },
    { name = "user", help = "Use ~/.claude/luahook, and register it for all projects" },
    { name = "dir", value = "DIR", help = "Use this scripts directory" },
    places.options.client,
    { name = "no-starters", help = "Lay down no scripts, and do without the starters that you have deleted" },
    { name = "starters", help = "Lay down the missing starter scripts, even if this is not the first time" },
    { name = "status-message", value = "[EVENT=]TEXT", repeats = true, help = "What the agent shows while hooks run" },
  },
  example = "luahook init\nluahook init --shared --status-message 'Stop=Running the tests'",
  run = run,
}
