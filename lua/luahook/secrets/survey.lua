-- Finds the secret files below one folder. This runs after nearly every call, so it lists only the folders that have
-- changed, and takes the other listings from the last time. It passes over what it cannot read, because a redactor that
-- fails withholds all output.
local by_products = require "luahook.by_products"
local file_names = require "luahook.secrets.file_names"
local files = require "luahook.native.files"
local hook = require "luahook"
local listings = require "luahook.secrets.listings"
local native = require "luahook.native.listings"
local set = require("luahook.lists").set

local MOST_FOLDERS <const>, MOST_NAMES_OF_FOLDER <const> = 50000, 50000

---So many are dealt with in any call, even if the handler then passes its limits.
local FEWEST_FOLDERS <const>, FEWEST_NAMES <const> = 1000, 50000

---On a slow disk the handler may run out of time. The next search then goes on from there.
local SECONDS_BETWEEN_SAVES <const> = 1

---Listing a few names again is quicker than saving them.
local FEWEST_WORTH_SAVING <const> = 100

local FILE <const>, FOLDER <const> = 0, 1

---These hold other people's code, or luahook's own.
local SKIPPED_FOLDERS <const> =
  set { ".git", ".hg", ".jj", ".terraform", ".types", "Pods", "site-packages", "venv", "vendor" }

---What all the surveys for one call share.
---@class luahook.secrets.Budget
---@field deadline number
---@field folders integer How many they have listed.
---@field names integer

---@class luahook.secrets.Survey
---@field start string
---@field known luahook.secrets.Known
---@field folders string[] The nearest first.
---@field paths string[] The secret files, likewise.
---@field is_whole boolean
---@field budget luahook.secrets.Budget
---@field deadline number
---@field reserve integer The instructions that it leaves to the rest of the handler.
---@field saved_at number

---@param survey luahook.secrets.Survey
---@param folder string
---@return string? listing The names of its secret files and of the folders to search, packed.
local function list(survey, folder)
  local entries = files.list(folder, MOST_NAMES_OF_FOLDER)
  if not entries then return nil end
  -- Cargo and other tools mark their output in this way.
  local is_cache = entries["CACHEDIR.TAG"] and folder ~= survey.start
  local count, kept = 0, {}
  for name, kind in pairs(entries) do
    count = count + 1
    if kind ~= "directory" then
      if file_names.is_source(folder, name) then table.insert(kept, string.pack("Bz", FILE, name)) end
    elseif not is_cache and not SKIPPED_FOLDERS[name] and not by_products.is_folder(name) then
      table.insert(kept, string.pack("Bz", FOLDER, name))
    end
  end
  if count == MOST_NAMES_OF_FOLDER then
    hook.log(("only %d names of %s are searched for secret files"):format(count, folder))
  end
  survey.budget.folders = survey.budget.folders + 1
  survey.budget.names = survey.budget.names + count
  return table.concat(kept)
end

---@param survey luahook.secrets.Survey
---@return boolean
local function may_list_more(survey)
  if survey.budget.folders < FEWEST_FOLDERS and survey.budget.names < FEWEST_NAMES then return true end
  return hook.now() < survey.deadline and native.instructions_left() > survey.reserve
end

---@param survey luahook.secrets.Survey
---@param folder string
local function renew(survey, folder)
  if hook.now() > survey.saved_at + SECONDS_BETWEEN_SAVES then
    listings.save(survey.start, listings.pack(survey.folders, survey.known, survey.paths, false))
    survey.saved_at = hook.now()
  end
  local stamp = native.stamp(folder)
  local listing = list(survey, folder)
  survey.known.stamps[folder] = listing and stamp
  survey.known.listings[folder] = listing
end

---@param survey luahook.secrets.Survey
---@param folder string
local function follow_listing(survey, folder)
  local listing, at = survey.known.listings[folder] or "", 1
  while at <= #listing do
    local kind, name
    kind, name, at = string.unpack("Bz", listing, at)
    if kind == FILE then
      table.insert(survey.paths, folder .. "/" .. name)
    elseif #survey.folders < MOST_FOLDERS then
      table.insert(survey.folders, folder .. "/" .. name)
    else
      survey.is_whole = false
    end
  end
end

---Goes level by level, so that in a very large tree only the deepest folders are left out.
---@param survey luahook.secrets.Survey
local function walk(survey)
  for _, folder in ipairs(survey.folders) do
    if not survey.known.stamps[folder] then
      if may_list_more(survey) then
        renew(survey, folder)
      else
        survey.is_whole = false
      end
    end
    follow_listing(survey, folder)
  end
end

---Each survey may take half of the time and of the instructions that are left. The next call lists the rest.
---@param start string
---@param budget luahook.secrets.Budget
---@return luahook.secrets.Saved found
return function(start, budget)
  local now, names_before = hook.now(), budget.names
  local seconds = math.max(budget.deadline - now, 0) / 2
  local saved = listings.load(start)
  local changed = native.changed(saved.records, FEWEST_FOLDERS, seconds / 2)
  if not changed[1] then return saved end

  local known = listings.unpack(saved)
  for _, folder in ipairs(changed) do
    known.stamps[folder] = nil
  end
  ---@type luahook.secrets.Survey
  local survey = {
    start = start,
    known = known,
    folders = { start },
    paths = {},
    is_whole = true,
    budget = budget,
    deadline = now + seconds,
    reserve = native.instructions_left() // 2,
    saved_at = now,
  }
  walk(survey)
  local found = listings.pack(survey.folders, known, survey.paths, survey.is_whole)
  local is_worth_saving = budget.names - names_before + #survey.folders >= FEWEST_WORTH_SAVING
  if is_worth_saving and found.records ~= saved.records then listings.save(start, found) end
  return found
end
