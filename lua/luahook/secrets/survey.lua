-- Finds the secret files below one folder. This runs after nearly every call, so it lists only the folders that have
-- changed since the last time. It passes over what it cannot read, because a redactor that fails withholds all output.
local Listings = require "luahook.secrets.listings"
local by_products = require "luahook.by_products"
local file_names = require "luahook.secrets.file_names"
local files = require "luahook.native.files"
local hook = require "luahook"
local native = require "luahook.native.listings"
local set = require("luahook.lists").set

local MOST_FOLDERS <const> = 50000
local MOST_NAMES_OF_FOLDER <const> = 50000

-- So many are dealt with in any call, even if the handler then passes its limits.
local FEWEST_FOLDERS <const>, FEWEST_NAMES <const> = 1000, 50000

-- The rest may take this long, and half of the handler's instructions. The next call lists what is left.
local SECONDS_TO_CHECK <const>, SECONDS_TO_LIST <const> = 1, 3

local SECONDS_BETWEEN_SAVES <const> = 1

---Listing a few names again is quicker than saving them.
local FEWEST_WORTH_SAVING <const> = 100

---These hold other people's code, or other checkouts.
local SKIPPED_FOLDERS <const> =
  set { ".git", ".hg", ".jj", ".terraform", "Pods", "site-packages", "venv", "vendor", "worktrees" }

---@class luahook.secrets.Survey
---@field listings luahook.secrets.Listings
---@field waiting table<integer, string[]> The folders to list, by their depth.
---@field names integer How many have been listed.
---@field has_news boolean Whether a stamp differs from the saved one.
---@field is_whole boolean

---@param path string
---@return integer
local function depth_of(path) return (select(2, path:gsub("/", ""))) end

---@param survey luahook.secrets.Survey
---@param folder string
local function add_waiting(survey, folder)
  local depth = depth_of(folder)
  survey.waiting[depth] = survey.waiting[depth] or {}
  table.insert(survey.waiting[depth], folder)
end

---@param survey luahook.secrets.Survey
---@return fun(): string? next_folder It gives the nearest that waits, also among those that are added meanwhile.
local function nearest_first(survey)
  local depth, position = 0, 0
  return function()
    while next(survey.waiting) do
      position = position + 1
      local level = survey.waiting[depth]
      if level and level[position] then return level[position] end
      survey.waiting[depth] = nil
      depth, position = depth + 1, 0
    end
  end
end

---A tree that is too large loses only its deepest folders.
---@param listings luahook.secrets.Listings
---@param folder string
---@return boolean
local function has_room_for(listings, folder)
  local last = listings.folders[MOST_FOLDERS]
  return not last or depth_of(folder) < depth_of(last)
end

---@param survey luahook.secrets.Survey
---@param folder string
---@param name string
local function add_subfolder(survey, folder, name)
  local path = folder .. "/" .. name
  if survey.listings.stamps[path] or SKIPPED_FOLDERS[name] or by_products.is_folder(name) then return end
  if has_room_for(survey.listings, path) then
    survey.listings:add(path)
    add_waiting(survey, path)
  else
    survey.is_whole = false
  end
end

---@param survey luahook.secrets.Survey
---@param folder string
---@param entries table<string, string>
---@return string[]? paths Its secret files, if it has any.
local function take_entries(survey, folder, entries)
  -- Cargo and other tools mark their output in this way.
  local is_cache = entries["CACHEDIR.TAG"] and folder ~= survey.listings.start
  local paths, count = {}, 0
  for name, kind in pairs(entries) do
    count = count + 1
    if kind ~= "directory" then
      if file_names.is_source(folder, name) then table.insert(paths, folder .. "/" .. name) end
    elseif not is_cache then
      add_subfolder(survey, folder, name)
    end
  end
  survey.names = survey.names + count
  if count == MOST_NAMES_OF_FOLDER then survey.is_whole = false end
  return paths[1] and paths or nil
end

---@param survey luahook.secrets.Survey
---@param folder string
local function visit(survey, folder)
  local listings = survey.listings
  -- Only the start may be a link.
  local stamp = native.stamp(folder) or folder == listings.start and native.UNKNOWN_STAMP
  local entries = stamp and files.list(folder, MOST_NAMES_OF_FOLDER)
  if stamp and not entries then stamp = native.UNKNOWN_STAMP end
  if stamp ~= listings.stamps[folder] then survey.has_news = true end
  listings:set(folder, stamp, entries and take_entries(survey, folder, entries) or nil)
end

---@param survey luahook.secrets.Survey
---@param share number
local function list_waiting(survey, share)
  local deadline, saved_at = hook.now() + SECONDS_TO_LIST * share, hook.now()
  local reserve, visited = native.instructions_left() // 2, 0
  for folder in nearest_first(survey) do
    local now = hook.now()
    local may_stop = visited >= FEWEST_FOLDERS or survey.names > FEWEST_NAMES
    if may_stop and (now > deadline or native.instructions_left() < reserve) then
      survey.is_whole = false
      return
    end
    if now > saved_at + SECONDS_BETWEEN_SAVES then
      survey.listings:save()
      saved_at = now
    end
    visit(survey, folder)
    visited = visited + 1
  end
end

---@param start string
---@param share number Its part of the time that one call may spend.
---@return string[] paths The nearest first.
return function(start, share)
  local saved = Listings.load(start)
  local changed = native.changed(saved.records, FEWEST_FOLDERS, SECONDS_TO_CHECK * share)
  if not changed[1] then return saved.paths end

  local listings = Listings.unpack(start, saved)
  local survey = { listings = listings, waiting = {}, names = 0, has_news = false, is_whole = true }
  for _, folder in ipairs(changed) do
    add_waiting(survey, folder)
  end
  list_waiting(survey, share)
  if not survey.is_whole then hook.log(("%s is too large to search whole for secret files"):format(start)) end
  if survey.has_news and survey.names + #listings.folders >= FEWEST_WORTH_SAVING then listings:save() end
  return listings:paths()
end
