-- Counts the files that a deletion or a discard would lose, from git's list of what it lacks. A file is lost unless a
-- build made it, this session created it, the main checkout has it too, or an earlier command of the call has saved it.
local by_products = require "luahook.by_products"
local created = require "luahook.guard.created"
local files = require "luahook.native.files"
local hook = require "luahook"
local places = require "luahook.guard.places"

local inside = hook.path.inside

---How many names the guard looks at for one call. Past that, it takes the rest for somebody's work.
local MOST_NAMES <const> = 10000

local LARGEST_COMPARED <const> = 256 << 10

---@class (private) luahook.guard.Count
---@field call luahook.guard.Call
---@field question luahook.guard.Question
---@field budget { names: integer }
---@field counted table<string, true> git may list a folder, and an ignored file in it as well.
---@field changed integer Tracked files with changes that would be lost.
---@field unsaved integer Other files that would be lost.

---@return { names: integer }
local function new_budget() return { names = MOST_NAMES } end

---@param loss luahook.guard.Loss
---@param path string
---@return boolean
local function is_picked(loss, path)
  local below = inside(loss.path, path) or ""
  if loss.mirrored_from and files.entry(loss.mirrored_from .. "/" .. below) then return false end
  local globs = loss.names
  if loss.pattern then globs = { loss.pattern:gsub("[\0*]+", "*"):match "[^/]*$" } end
  if not globs then return true end
  for name in (path:match "[^/]*$" .. "/" .. below):gmatch "[^/]+" do
    for _, glob in ipairs(globs) do
      if hook.path.match(glob, name) then return true end
    end
  end
  return false
end

---Whether an earlier command has put the file into git, or copied or moved it to where it stays.
---@param question luahook.guard.Question
---@param path string
---@param state luahook.guard.FileState
---@return boolean
local function is_saved(question, path, state)
  return places.upward(path, function(each)
    local saved_at, copy = question.saved[state][each], question.copies[each]
    if saved_at and saved_at < question.position then return true end
    if copy and copy.position < question.position and not inside(question.loss.path, copy.to) then return true end
  end) == true
end

---A worktree is often given copies of files such as `.env`.
---@param repository luahook.Repository?
---@param path string
---@return boolean
local function is_copy_from_main(repository, path)
  if not repository or repository.main == repository.root then return false end
  local original = repository.main .. "/" .. inside(repository.root, path)
  local content = files.entry(original) == "file" and files.read(original, LARGEST_COMPARED)
  return content and content == files.read(path, LARGEST_COMPARED) or false
end

---Counts the work at or below a path of which git has nothing.
---@param count luahook.guard.Count
---@param path string
---@param state luahook.guard.FileState
---@param kind string? What the listing said it is.
local function count_unsaved(count, path, state, kind)
  local name = path:match "[^/]*$"
  count.budget.names = count.budget.names - 1
  if kind == "directory" then
    if by_products.is_folder(name, state) or created.covers_all(count.call, path) then return end
    for child, child_kind in pairs(files.list(path) or {}) do
      if count.budget.names < 0 then return end
      count_unsaved(count, path .. "/" .. child, state, child_kind)
    end
  elseif kind == "file" and not count.counted[path] and not by_products.is_file(name) then
    if not is_picked(count.question.loss, path) or is_saved(count.question, path, state) then return end
    if created.covers(count.call, path) or by_products.is_empty_or_compiled(path) then return end
    if is_copy_from_main(count.question.repository, path) then return end
    count.counted[path], count.unsaved = true, count.unsaved + 1
  end
end

---@param count luahook.guard.Count
---@param entry luahook.guard.Entry At or below the question's path.
local function count_entry(count, entry)
  local loss, path, state = count.question.loss, entry.path, entry.state
  if not loss.takes:find(state) or loss.keeps_conflicts and entry.in_conflict then return end
  if state == "staged" or state == "modified" then
    if is_picked(loss, path) and not is_saved(count.question, path, state) then count.changed = count.changed + 1 end
    return
  end
  local kind = files.entry(path)
  if loss.keeps_folders and kind == "directory" then return end
  if not by_products.holds(inside(count.question.root, path) or "") then count_unsaved(count, path, state, kind) end
end

---@param count luahook.guard.Count
---@param entry luahook.guard.Entry A folder above the question's path, of which git has nothing.
local function count_part_of_entry(count, entry)
  local loss = count.question.loss
  local folders = inside(entry.path, loss.path):gsub("[^/]*$", "")
  if entry.path ~= places.project then folders = entry.path:match "[^/]*$" .. "/" .. folders end
  if not loss.takes:find(entry.state) or by_products.holds(folders, entry.state) then return end
  count_unsaved(count, loss.path, entry.state, files.entry(loss.path))
end

---@param number integer
---@param what string
---@return string?
local function files_that(number, what)
  if number == 0 then return nil end
  return ("%d %s %s"):format(number, number == 1 and "file" or "files", what)
end

---@param call luahook.guard.Call
---@param question luahook.guard.Question
---@param status luahook.guard.Status
---@return string? loss Such as "14 files that git does not have".
return function(call, question, status)
  local path = question.loss.path
  local count = { call = call, question = question, budget = call:part(new_budget), counted = {} }
  count.changed, count.unsaved = 0, 0
  for _, entry in ipairs(status.below[path:lower()] or {}) do
    count_entry(count, entry)
  end
  local above = places.upward(path:match "^(.+)/", function(folder) return status.at[folder] end)
  if above then count_part_of_entry(count, above) end

  local parts = { files_that(count.changed, "with uncommitted changes") }
  parts[#parts + 1] = files_that(count.unsaved, "that git does not have")
  if count.budget.names < 0 then table.insert(parts, "more files than could be looked at") end
  return parts[1] and table.concat(parts, " and ")
end
