-- Finds the secret files: the project's, and those that the call reads. The search has fixed limits and passes over
-- what it cannot read, because a redactor that fails withholds all output.
local Listings = require "luahook.secrets.listings"
local by_products = require "luahook.by_products"
local file_names = require "luahook.secrets.file_names"
local files = require "luahook.native.files"
local hook = require "luahook"
local set = require("luahook.lists").set

-- For each folder that a search starts from.
local MOST_FOLDERS <const> = 1000
local MOST_ENTRIES <const> = 50000

local MOST_STARTS <const> = 5

local FILE <const>, FOLDER <const> = 0, 1

---These hold other people's code, or other checkouts.
local SKIPPED_FOLDERS <const> = set { ".git", ".hg", ".jj", ".terraform", "Pods", "venv", "vendor", "worktrees" }

---@class luahook.secrets.Search
---@field paths string[] The secret files, the nearest first.
---@field seen table<string, true> The same files.
---@field visited table<string, string> Listings by folder.
---@field listings luahook.secrets.Listings

---@param folder string
---@return string? listing The count of all its names, and then its secret files and the folders to search, packed.
---@return integer count
local function list(folder)
  local entries = files.list(folder, MOST_ENTRIES // 5)
  if not entries then return nil, 0 end
  local count, kept = 0, {}
  for name, kind in pairs(entries) do
    count = count + 1
    if kind ~= "directory" then
      if file_names.is_source(folder, name) then table.insert(kept, string.pack("Bz", FILE, name)) end
    elseif not SKIPPED_FOLDERS[name] and not by_products.is_folder(name) then
      table.insert(kept, string.pack("Bz", FOLDER, name))
    end
  end
  return string.pack("I4", count) .. table.concat(kept), count
end

---@param search luahook.secrets.Search
---@param path string
local function add_file(search, path)
  if not search.seen[path] then table.insert(search.paths, path) end
  search.seen[path] = true
end

---@param search luahook.secrets.Search
---@param folder string
---@param queue string[] Gets its subfolders.
---@return integer count Of its names.
local function visit(search, folder, queue)
  local listing = search.visited[folder] or search.listings:of(folder, list)
  search.visited[folder] = listing
  if not listing then return 0 end
  local count, at = string.unpack("I4", listing)
  while at <= #listing do
    local kind, name
    kind, name, at = string.unpack("Bz", listing, at)
    if kind == FOLDER then
      queue[#queue + 1] = folder .. "/" .. name
    else
      add_file(search, folder .. "/" .. name)
    end
  end
  return count
end

---Goes level by level, so that in a very large tree only the deepest folders are left out.
---@param search luahook.secrets.Search
---@param start string
local function search_below(search, start)
  local queue, entries_left = { start }, MOST_ENTRIES
  for position, folder in ipairs(queue) do
    if position > MOST_FOLDERS or entries_left <= 0 then break end
    entries_left = entries_left - visit(search, folder, queue)
  end
end

---@return string[] paths The nearest first.
return function()
  local search = { paths = {}, seen = {}, visited = {}, listings = Listings.open() }
  local starts = { hook.project, hook.path.inside(hook.project, hook.cwd) and hook.cwd or nil }
  -- A program in a worktree often reads the main checkout's files.
  local repository = files.repository(hook.project)
  if repository and repository.main ~= repository.root then table.insert(starts, repository.main) end
  -- A mistake in the user's description of a program must not withhold the output.
  local is_known, effects = pcall(hook.effects)
  for _, effect in ipairs(is_known and effects or {}) do
    local path = effect.kind == "read" and effect.how ~= "names" and effect.path
    if path and file_names.is_source_when_read(path) then add_file(search, path) end
    if path and effect.recursive and #starts < MOST_STARTS then table.insert(starts, path) end
  end
  local is_searched = {}
  for _, start in ipairs(starts) do
    if not is_searched[start] then search_below(search, start) end
    is_searched[start] = true
  end
  search.listings:close()
  return search.paths
end
