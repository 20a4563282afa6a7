local consent = require "luahook.cli.packs.consent"
local hook = require "luahook"
local installed = require "luahook.cli.packs.installed"
local lists = require "luahook.lists"
local needs = require "luahook.cli.packs.needs"
local places = require "luahook.cli.place"
local registration = require "luahook.cli.registration"
local session = require "luahook.cli.session"
local settings = require "luahook.cli.settings"
local setup = require "luahook.cli.setup"
local sources = require "luahook.cli.packs.source"
local survey = require "luahook.cli.survey"
local terminal = require "luahook.cli.terminal"
local trees = require "luahook.cli.tree"

---@param place luahook.cli.Place
---@return luahook.cli.SettingsFile file That registers the directory, or would if `init` did it.
local function settings_for(place)
  local all = settings.files(place)
  local is_users = hook.home and places.same(place.directory, places.intended({ user = true }).directory)
  local users = is_users and lists.find(all, function(file) return file.scope == "user" end)
  return registration.find(place) or users or all[1]
end

---A folder that the user has put there stays, unless it is this very pack.
---@param place luahook.cli.Place
---@param pack luahook.cli.Pack
local function expect_room(place, pack)
  local folder = installed.folder(place, pack.manifest.name)
  if not hook.fs.stat(folder) then return end
  if places.same(folder, pack.origin.source) or next(trees.changes(trees.read(folder, sources.skips), pack.tree)) then
    terminal.fail("%s is already there; move it away first", terminal.short(folder))
  end
end

---@param place luahook.cli.Place
---@param pack luahook.cli.Pack
---@param options table<string, any>
local function add(place, pack, options)
  local name, limits = pack.manifest.name, needs.raised_limits(pack, installed.config(place))
  local wanted = lists.extend(needs.limits_in_words(limits), needs.beyond(pack.manifest.needs))
  expect_room(place, pack)
  registration.expect_usable(settings_for(place), place)
  consent.introduce(pack)
  terminal.say "Like any pack, it can refuse or question the agent's calls, and add text that the model reads."
  if not wanted[1] then terminal.say "It needs nothing more." end
  consent.list("It also needs to:", wanted)
  consent.ask(("Add %s to %s?"):format(name, terminal.short(place.directory)), options)
  installed.install(place, pack, limits)
  terminal.say(
    "Added %s as %s",
    consent.title(name, pack.manifest.version),
    terminal.short(installed.folder(place, name))
  )
  session.mention_passed_over(options)
  if installed.refresh(place) then return end
  setup.register(settings_for(place), place, survey(place, true).needs)
end

---@param options table<string, any>
---@param operands string[]
local function run(options, operands)
  local place = installed.place(options)
  local pack = sources.fetch { source = operands[1], ref = options.ref, folder = options.folder }
  installed.lock(place)
  local name = pack.manifest.name
  local record = (installed.config(place).packs or {})[name]
  if not (record and record.source) then return add(place, pack, options) end
  if record.source ~= pack.origin.source or record.folder ~= pack.origin.folder then
    terminal.fail("there is already a pack `%s`, from %s; `luahook remove` it first", name, sources.describe(record))
  end
  require "luahook.cli.packs.change"(place, pack, options)
end

---@type luahook.cli.Command
return {
  summary = "Install a third party's pack, which runs in a sandbox",
  operands = "SOURCE",
  description = [[
SOURCE is a folder or a git URL. Shows what the pack needs and asks, then copies it to packs/NAME, records its source
and grants in luahook.json, and registers its events. None of its code is run.

With no terminal and no --yes, nothing is granted or installed.]],
  options = {
    installed.options.ref,
    { name = "folder", value = "PATH", help = "Where the pack is, below the top of SOURCE" },
    installed.options.yes,
    installed.options.user,
    places.options.dir,
    places.options.client,
  },
  example = "luahook add ../lessons\nluahook add https://example.com/team/hooks.git --ref v2 --folder lint",
  run = run,
}
