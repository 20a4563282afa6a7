-- Takes an installed pack to another version.

local consent = require "luahook.cli.packs.consent"
local installed = require "luahook.cli.packs.installed"
local lists = require "luahook.lists"
local manifests = require "luahook.cli.packs.manifest"
local needs = require "luahook.cli.packs.needs"
local sources = require "luahook.cli.packs.source"
local terminal = require "luahook.cli.terminal"
local trees = require "luahook.cli.tree"

---@param old luahook.cli.Tree
---@param new luahook.cli.Tree
---@return string[] phrases
local function new_events(old, new)
  local known = lists.set(manifests.events(lists.keys(old)))
  return lists.filter(manifests.events(lists.keys(new)), function(name) return not known[name] end)
end

---@param place luahook.cli.Place
---@param pack luahook.cli.Pack
---@param options table<string, any>
local function replace(place, pack, options)
  local name, wanted, config = pack.manifest.name, pack.manifest.needs, installed.config(place)
  local record = config.packs[name]
  local readable, old = pcall(trees.read, installed.folder(place, name), sources.skips)
  if not readable then old = {} end -- a missing or damaged pack is mended
  local changes, limits = trees.changes(old, pack.tree), needs.raised_limits(pack, config, (manifests.of(old)))
  local gained = lists.extend(needs.limits_in_words(limits), needs.beyond(wanted, record.grants))
  local lost = needs.beyond(record.grants, wanted)
  local is_recorded = record.version == pack.manifest.version
    and sources.describe(record) == sources.describe(pack.origin)
  if is_recorded and not (next(changes) or gained[1] or lost[1]) then
    return terminal.say("%s is up to date", consent.title(name, record.version))
  end
  consent.introduce(pack)
  terminal.say("It replaces %s, from %s", consent.title(name, record.version), sources.describe(record))
  consent.list("Files:", lists.map(lists.keys(changes), function(path) return changes[path] .. " " .. path end))
  consent.list("Events that are new:", new_events(old, pack.tree))
  consent.list("It may no longer:", lost)
  consent.list("It now also needs to:", gained)
  if gained[1] then consent.ask(("Grant that, and update %s?"):format(name), options) end
  consent.ask_about_changes(installed.local_changes(place, name, pack.tree), "update " .. name, options)
  installed.install(place, pack, limits)
  terminal.say("Updated %s", consent.title(name, pack.manifest.version))
end

---@param place luahook.cli.Place
---@param pack luahook.cli.Pack
---@param options table<string, any>
return function(place, pack, options)
  replace(place, pack, options)
  installed.refresh(place) -- even with nothing new, as the last update may have been cut short
end
