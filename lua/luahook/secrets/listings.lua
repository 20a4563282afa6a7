-- What is remembered of the last search below a folder: each folder's stamp and listing, and the secret files that were
-- found. Only names are stored, and never what a file holds.
local hook = require "luahook"
local lists = require "luahook.lists"
local native = require "luahook.native.listings"

local CHECKSUM_SIZE <const> = #hook.hash ""

---@class luahook.secrets.Saved
---@field is_whole boolean Whether the search has reached every folder.
---@field records string Each folder's stamp and path, as `native.changed` takes them.
---@field listings string Their listings, in the same order. These stay packed while nothing has changed.
---@field paths string[] The secret files, the nearest first.

---@class luahook.secrets.Known
---@field stamps table<string, integer> By folder.
---@field listings table<string, string> By folder.

---@class luahook.secrets.listings
local M = {}

---@param folders string[]
---@param known luahook.secrets.Known A folder that it lacks counts as changed.
---@param paths string[]
---@param is_whole boolean
---@return luahook.secrets.Saved
function M.pack(folders, known, paths, is_whole)
  local records, listings = {}, {}
  for position, folder in ipairs(folders) do
    records[position] = string.pack("jxz", known.stamps[folder] or native.UNKNOWN_STAMP, folder)
    listings[position] = string.pack("s4", known.listings[folder] or "")
  end
  return { is_whole = is_whole, records = table.concat(records), listings = table.concat(listings), paths = paths }
end

---@param saved luahook.secrets.Saved
---@return luahook.secrets.Known
function M.unpack(saved)
  local stamps, listings, record_at, listing_at = {}, {}, 1, 1
  while record_at <= #saved.records do
    local stamp, folder
    stamp, folder, record_at = string.unpack("jxz", saved.records, record_at)
    stamps[folder] = stamp
    listings[folder], listing_at = string.unpack("s4", saved.listings, listing_at)
  end
  return { stamps = stamps, listings = listings }
end

---Whether the search has found all that one from `folder` would.
---@param saved luahook.secrets.Saved
---@param folder string
---@return boolean
function M.covers(saved, folder)
  if not saved.is_whole then return false end
  return saved.records:find("\0" .. folder .. "\0", 1, true) ~= nil
end

---@param start string
---@return luahook.secrets.Saved saved Where nothing was saved, or it is damaged, only `start` is there.
function M.load(start)
  local content = native.load(start)
  local checksum, body = content:sub(1, CHECKSUM_SIZE), content:sub(CHECKSUM_SIZE + 1)
  if hook.hash(body) ~= checksum then return M.pack({ start }, { stamps = {}, listings = {} }, {}, false) end
  local is_whole, records, listings, at = string.unpack("Bs4s4", body)
  local paths = {}
  while at <= #body do
    paths[#paths + 1], at = string.unpack("z", body, at)
  end
  return { is_whole = is_whole == 1, records = records, listings = listings, paths = paths }
end

---@param start string
---@param saved luahook.secrets.Saved
function M.save(start, saved)
  local paths = lists.map(saved.paths, function(path) return string.pack("z", path) end)
  local body = string.pack("Bs4s4", saved.is_whole and 1 or 0, saved.records, saved.listings) .. table.concat(paths)
  native.save(start, hook.hash(body) .. body)
end

return M
