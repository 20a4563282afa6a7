-- The packs of a scripts directory: their folders, their records in luahook.json, and their events' registration.

local documents = require "luahook.cli.document"
local edit = require "luahook.cli.edit"
local files = require "luahook.native.files"
local hook = require "luahook"
local inventories = require "luahook.cli.inventory"
local lists = require "luahook.lists"
local manifests = require "luahook.cli.packs.manifest"
local needs = require "luahook.cli.packs.needs"
local places = require "luahook.cli.place"
local registration = require "luahook.cli.registration"
local stage = require "luahook.cli.staging"
local system = require "luahook.native.system"
local terminal = require "luahook.cli.terminal"

local RECORD_ORDER <const> = { "source", "ref", "folder", "commit", "version", "grants", "limits" }

---@class luahook.cli.Record: luahook.cli.Origin
---@field version string?
---@field grants luahook.cli.Grants?
---@field limits table<string, number>?
---@field options table?

---@class luahook.cli.packs.installed
local M = {}

---@type table<string, luahook.cli.Option>
M.options = {
  user = { name = "user", help = "Work on ~/.claude/luahook" },
  yes = { name = "yes", short = "y", help = "Agree without being asked" },
  ref = { name = "ref", value = "REF", help = "A branch, a tag or a commit of the git repository" },
}

---@param options table<string, any>
---@return luahook.cli.Place
function M.place(options)
  local place = places.nearest_own(options)
  if places.is_pack(place.directory) then
    terminal.fail("%s is a pack, and a pack holds no others", terminal.short(place.directory))
  end
  return place
end

---Keeps other commands from changing the packs until this one ends. A missing directory is locked once it is made.
---@param place luahook.cli.Place
function M.lock(place)
  if places.is_folder(place.directory) then edit.lock(place.directory) end
end

---@param place luahook.cli.Place
---@return table config Its luahook.json, which is sound.
function M.config(place)
  local layout = places.is_folder(place.directory) and terminal.must(system.layout(place.directory)) or {}
  if layout.config_problem then
    terminal.fail("%s/luahook.json: %s; nothing was changed", terminal.short(place.directory), layout.config_problem)
  end
  return layout.config or {}
end

---@param place luahook.cli.Place
---@param name string
---@return string
function M.folder(place, name) return place.directory .. "/packs/" .. name end

---@param place luahook.cli.Place
---@return table<string, luahook.cli.Record|{}> records By name; empty for a folder that has none.
function M.all(place)
  local records = M.config(place).packs or {}
  for name in pairs(files.list(place.directory .. "/packs") or {}) do
    if not name:find "^%." and places.is_folder(M.folder(place, name)) then records[name] = records[name] or {} end
  end
  return records
end

---Ends the command unless there is such a pack.
---@param place luahook.cli.Place
---@param name string
---@return luahook.cli.Record|{}
function M.named(place, name)
  local records = M.all(place)
  if not records[name] then
    local suggestion = terminal.suggest(name, lists.keys(records))
    terminal.fail("%s has no pack `%s`%s", terminal.short(place.directory), name, suggestion)
  end
  -- It becomes a path, and luahook.json may have come with a stranger's repository.
  if not manifests.is_plain(name) then
    terminal.fail("`%s` is not %s; remove it by hand", name, manifests.PLAIN_WORD)
  end
  return records[name]
end

---The files that the user has edited or added since the pack was installed. Without an inventory none are known.
---@param place luahook.cli.Place
---@param name string
---@param tree luahook.cli.Tree What is to take the pack's place.
---@return string[] paths
function M.local_changes(place, name, tree)
  local folder = M.folder(place, name)
  local inventory = inventories.read(folder)
  return inventory and inventories.local_changes(folder, inventory, tree) or {}
end

---@param place luahook.cli.Place
---@param change fun(document: luahook.cli.Document)
---@return boolean changed
function M.edit_config(place, change)
  local path = place.directory .. "/luahook.json"
  return edit.file(path, function(text)
    local document, problem = documents.parse(text or "", RECORD_ORDER)
    if not document then return terminal.fail("%s: %s", terminal.short(path), problem) end
    if (text or "") == "" then document:set({ "version" }, 1) end
    change(document)
    return document.text
  end)
end

---@param document luahook.cli.Document
---@param pack luahook.cli.Pack
---@param grants luahook.cli.Grants
---@param limits table<string, number>
local function set_record(document, pack, grants, limits)
  local name = pack.manifest.name
  local record = setmetatable({ version = pack.manifest.version, grants = grants }, { __index = pack.origin })
  for _, key in ipairs(RECORD_ORDER) do
    local route, value = { "packs", name, key }, record[key]
    if value ~= nil then
      if hook.json.encode(value) ~= hook.json.encode { document:get(route) }:sub(2, -2) then
        document:set(route, value)
      end
    elseif key ~= "limits" then
      document:remove(route)
    end
  end
  for _, limit in ipairs(lists.keys(limits)) do
    document:set({ "packs", name, "limits", limit }, limits[limit])
  end
end

---Adds a pack, or replaces it. Whenever this is stopped, the version in place has the grants that it needs.
---@param place luahook.cli.Place
---@param pack luahook.cli.Pack
---@param limits table<string, number> To raise.
function M.install(place, pack, limits)
  local name, grants = pack.manifest.name, pack.manifest.needs or {}
  edit.lock(place.directory)
  local tree = { [inventories.NAME] = { content = inventories.describe(pack.tree) } }
  for path, file in pairs(pack.tree) do
    tree[path] = file
  end
  local staging <close> = stage(M.folder(place, name), tree)
  local old = (M.config(place).packs or {})[name]
  local function set_grants(value)
    M.edit_config(place, function(document) document:set({ "packs", name, "grants" }, value) end)
  end
  local grows, swapped = old and needs.beyond(grants, old.grants)[1], false
  if grows then set_grants(needs.joined(old.grants, grants)) end
  local done, problem = pcall(function()
    staging:swap()
    swapped = true
    M.edit_config(place, function(document) set_record(document, pack, grants, limits) end)
  end)
  if done then return end
  if swapped then staging:swap() end
  if grows then set_grants(old.grants or {}) end
  error(problem, 0)
end

---@param place luahook.cli.Place
---@param name string
function M.remove(place, name)
  local staging <close> = stage(M.folder(place, name), {})
  -- The record goes first: one without its folder would count as a guard that has gone missing.
  if (M.config(place).packs or {})[name] then
    M.edit_config(place, function(document)
      document:remove { "packs", name }
      if select(2, document:kind { "packs" }) == 0 then document:remove { "packs" } end
    end)
  end
  staging:swap()
end

---Brings the registrations up to date without loading any pack.
---@param place luahook.cli.Place
---@return boolean registered
function M.refresh(place)
  local file = registration.find(place)
  if file and file.scope == "plugin" then terminal.say "Build the plugin again with `luahook plugin`." end
  return registration.refresh(place, true)
end

return M
