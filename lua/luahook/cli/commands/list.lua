local consent = require "luahook.cli.packs.consent"
local hook = require "luahook"
local installed = require "luahook.cli.packs.installed"
local lists = require "luahook.lists"
local manifests = require "luahook.cli.packs.manifest"
local needs = require "luahook.cli.packs.needs"
local places = require "luahook.cli.place"
local sources = require "luahook.cli.packs.source"
local system = require "luahook.native.system"
local terminal = require "luahook.cli.terminal"

---@param place luahook.cli.Place
---@return table[] packs Each record, with `name`, `events`, `missing` and `disabled`.
local function packs_of(place)
  local records, config = installed.all(place), hook.json.encode { disabled = installed.config(place).disabled }
  return lists.map(lists.keys(records), function(name)
    local pack = records[name] --[[@as table]]
    local folder = installed.folder(place, name)
    pack.name, pack.events = name, hook.json.array(manifests.events(places.lua_files(folder)))
    pack.missing, pack.disabled = not places.is_folder(folder), system.disables(config, "packs/" .. name)
    pack.options = nil -- they may hold the user's tokens
    return pack
  end)
end

---@param pack table
local function show(pack)
  local remark = pack.missing and " (missing; `luahook update` fetches it)" or pack.disabled and " (disabled)" or ""
  terminal.say("%s%s", consent.title(pack.name, pack.version), remark)
  terminal.say("  from:   %s", pack.source and sources.describe(pack) or "no recorded source")
  terminal.say("  events: %s", pack.events[1] and table.concat(pack.events, ", ") or "none")
  local granted = lists.extend(needs.limits_in_words(pack.limits), needs.beyond(pack.grants))
  for _, phrase in ipairs(granted) do
    terminal.say("  may %s", needs.visible(phrase))
  end
  if not granted[1] then terminal.say "  no grants" end
end

---@param options table<string, any>
local function run(options)
  local place = installed.place(options)
  local packs = packs_of(place)
  if options.json then return terminal.json { directory = place.directory, packs = hook.json.array(packs) } end
  if not packs[1] then terminal.say("%s has no packs", terminal.short(place.directory)) end
  for _, pack in ipairs(packs) do
    show(pack)
  end
end

---@type luahook.cli.Command
return {
  summary = "Show the installed packs, and what each may do",
  description = "Shows each pack's version, source, events and grants, as luahook.json records them.",
  options = { installed.options.user, places.options.dir, { name = "json", help = "Print one JSON object" } },
  example = "luahook list",
  run = run,
}
