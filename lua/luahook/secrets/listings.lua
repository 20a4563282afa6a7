-- Remembers, for one session, which secret files and subfolders each folder has. The search runs after nearly every
-- call, and can then list only the folders that have changed. Only names are stored, and never what a file holds.
local hook = require "luahook"
local native = require "luahook.native.listings"

local CHECKSUM_SIZE <const> = #hook.hash ""

---Listing a few names again is quicker than saving them.
local FEWEST_WORTH_SAVING <const> = 100

---On a slow disk a search may run out of time. The next one then goes on from there.
local SECONDS_BETWEEN_SAVES <const> = 1

---@class luahook.secrets.Listings
---@field known table<string, string> Listings by a folder's stamp and path.
---@field used table<string, string> The same, of the folders that this search has visited.
---@field fresh_names integer How many names this search has listed and not yet saved.
---@field saved_at number
local Listings = {}
Listings.__index = Listings

---@param content string
---@return table<string, string> saved Empty if the file is damaged.
local function decode(content)
  local checksum, body = content:sub(1, CHECKSUM_SIZE), content:sub(CHECKSUM_SIZE + 1)
  if hook.hash(body) ~= checksum then return {} end
  local saved, at = {}, 1
  while at <= #body do
    local key, listing
    key, listing, at = string.unpack("s4s4", body, at)
    saved[key] = listing
  end
  return saved
end

---@return luahook.secrets.Listings
function Listings.open()
  local listings = { known = decode(native.load()), used = {}, fresh_names = 0, saved_at = hook.now() }
  return setmetatable(listings, Listings)
end

---What `list` says of a folder, or has said while the folder was as it is now.
---@param folder string
---@param list fun(folder: string): string?, integer It gives a listing, and the count of names that it had to look at.
---@return string? listing
function Listings:of(folder, list)
  local stamp = native.stamp(folder)
  if not stamp then return (list(folder)) end
  local key = stamp .. folder
  if not self.known[key] then
    local listing, count = list(folder)
    self.known[key], self.fresh_names = listing, self.fresh_names + count + 1
    if hook.now() > self.saved_at + SECONDS_BETWEEN_SAVES then self:save(self.known) end
  end
  self.used[key] = self.known[key]
  return self.known[key]
end

---Saves what this search has visited, and so forgets the folders that have changed or gone.
function Listings:close()
  if self.fresh_names >= FEWEST_WORTH_SAVING then self:save(self.used) end
end

---@private
---@param listings table<string, string>
function Listings:save(listings)
  local records = {}
  for key, listing in pairs(listings) do
    records[#records + 1] = string.pack("s4s4", key, listing)
  end
  local body = table.concat(records)
  native.save(hook.hash(body) .. body)
  self.fresh_names, self.saved_at = 0, hook.now()
end

return Listings
