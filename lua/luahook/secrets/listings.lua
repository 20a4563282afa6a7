-- What is remembered of the tree below a folder: a stamp for each of its folders, and the paths of its secret files.
-- Only names are stored, and never what a file holds.
local hook = require "luahook"
local lists = require "luahook.lists"
local native = require "luahook.native.listings"

local CHECKSUM_SIZE <const> = #hook.hash ""

---The packed form, which is all that a search needs while nothing has changed.
---@class luahook.secrets.Saved
---@field records string As `native.changed` takes them.
---@field paths string[] The secret files.

---@class luahook.secrets.Listings
---@field start string
---@field folders string[] In the order in which they were found, and so the nearest first.
---@field stamps table<string, integer|false> By folder. False for one that has gone.
---@field files table<string, string[]> The paths of secret files, by folder.
local Listings = {}
Listings.__index = Listings

---@param start string
---@return luahook.secrets.Saved saved Where nothing was saved, or it is damaged, only `start` is known.
function Listings.load(start)
  local content = native.load(start)
  local checksum, body = content:sub(1, CHECKSUM_SIZE), content:sub(CHECKSUM_SIZE + 1)
  if hook.hash(body) ~= checksum then
    return { records = string.pack("jz", native.UNKNOWN_STAMP, start), paths = {} }
  end
  local records, at = string.unpack("s4", body)
  local paths = {}
  while at <= #body do
    paths[#paths + 1], at = string.unpack("z", body, at)
  end
  return { records = records, paths = paths }
end

---@param start string
---@param saved luahook.secrets.Saved
---@return luahook.secrets.Listings
function Listings.unpack(start, saved)
  local folders, stamps, files, at = {}, {}, {}, 1
  while at <= #saved.records do
    local stamp, folder
    stamp, folder, at = string.unpack("jz", saved.records, at)
    folders[#folders + 1], stamps[folder] = folder, stamp
  end
  for _, path in ipairs(saved.paths) do
    local folder = path:match "^(.*)/"
    files[folder] = files[folder] or {}
    table.insert(files[folder], path)
  end
  return setmetatable({ start = start, folders = folders, stamps = stamps, files = files }, Listings)
end

---Notes a folder that has yet to be listed.
---@param folder string
function Listings:add(folder)
  if self.stamps[folder] == nil then table.insert(self.folders, folder) end
  self.stamps[folder] = native.UNKNOWN_STAMP
end

---@param folder string
---@param stamp integer|false
---@param paths string[]? Its secret files.
function Listings:set(folder, stamp, paths)
  self.stamps[folder], self.files[folder] = stamp, paths
end

---@return string[] paths The secret files, the nearest first.
function Listings:paths()
  local paths = {}
  for _, folder in ipairs(self.folders) do
    if self.files[folder] then lists.extend(paths, self.files[folder]) end
  end
  return paths
end

function Listings:save()
  local records = {}
  for _, folder in ipairs(self.folders) do
    if self.stamps[folder] then records[#records + 1] = string.pack("jz", self.stamps[folder], folder) end
  end
  local paths = lists.map(self:paths(), function(path) return string.pack("z", path) end)
  local body = string.pack("s4", table.concat(records)) .. table.concat(paths)
  native.save(self.start, hook.hash(body) .. body)
end

return Listings
