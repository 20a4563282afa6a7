-- Works out what restoring would change: which saved items differ from the disk, and what has to go.

local checkpoint = require "luahook.undo.checkpoint"
local files = require "luahook.native.files"
local git = require "luahook.undo.git"
local hook = require "luahook"
local lists = require "luahook.lists"
local native = require "luahook.native.undo"
local renames = require "luahook.cli.undo.renames"

---@class luahook.cli.undo.Plan
---@field record luahook.undo.Record
---@field put luahook.undo.Item[] In the order of their paths, each with its `difference`.
---@field remove string[] Paths, in any order.
---@field folders table<string, luahook.undo.Item> All the saved folders, by path.
---@field intact luahook.undo.Item[] Files that are as they were, and had other hard links.
---@field left_out luahook.undo.Item[] What has changed, or may have, and was not saved.
---@field is_done boolean? Set once all that was saved is back.

---@class luahook.cli.undo.plan
local M = {}

M.IS_SAVED = { complete = true, stored = true, in_git = true }

---These were never meant to be saved.
M.IS_PASSED_OVER = { by_product = true, excluded = true, special = true }

---How much of git's content is held at a time.
local BATCH_BYTES <const> = 24 << 20

---Calls `visit` with each item in turn. One that git has holds its `blob` meanwhile, if git still has it.
---@param record luahook.undo.Record
---@param items luahook.undo.Item[]
---@param visit fun(item: luahook.undo.Item)
function M.with_blobs(record, items, visit)
  local first = 1
  while items[first] do
    local last, bytes, ids = first - 1, 0, {}
    while items[last + 1] and bytes < BATCH_BYTES do
      last = last + 1
      if items[last].state == "in_git" then
        ids[#ids + 1], bytes = items[last].detail, bytes + items[last].size + 100
      end
    end
    local contents = ids[1] and record.repository and git.contents(record.repository, ids) or {}
    for index = first, last do
      local item = items[index]
      item.blob = item.state == "in_git" and contents[item.detail] or nil
      visit(item)
      item.blob = nil
    end
    first = last + 1
  end
end

---Sets each item's `difference`. Below a folder that has become something else, nothing is looked at: it might be a link.
---@param store luahook.undo.Store
---@param record luahook.undo.Record
---@param items luahook.undo.Item[]
local function compare(store, record, items)
  local is_gone, doubtful = {}, {}
  for _, item in ipairs(items) do
    item.is_below_gone = is_gone[hook.path.parent(item.path)]
    item.difference = item.is_below_gone and "missing" or store:compare(item)
    is_gone[item.path] = item.kind == "folder" and (item.difference == "content" or item.is_below_gone) or nil
    if item.difference == "perhaps" then doubtful[#doubtful + 1] = item end
  end
  M.with_blobs(record, doubtful, function(item) item.difference = item.blob and store:compare(item) or "content" end)
end

---A `.git` that was deleted comes back. In one that is there, nothing is replaced, and a missing file comes back only if
---the call is known to have run: git removes files by itself, and an old reference would hide a newer one.
---@param record luahook.undo.Record
---@param item luahook.undo.Item
---@return boolean
local function would_change_git(record, item)
  local folder = (item.path .. "/"):match "^(.-/%.git)/"
  if not folder or not files.entry(folder) then return false end
  return not (record.ran and item.difference == "missing")
end

---@param store luahook.undo.Store
---@param record luahook.undo.Record
---@param path? string Only this, and what lies below it.
---@return luahook.cli.undo.Plan
function M.of(store, record, path)
  local plan = { record = record, put = {}, remove = {}, folders = {}, intact = {}, left_out = {} }
  local saved = {}
  for _, item in ipairs(renames.items(store, record, path)) do
    if not path or hook.path.inside(path, item.path) then
      if M.IS_SAVED[item.state] then
        saved[#saved + 1] = item
      elseif not M.IS_PASSED_OVER[item.state] then
        plan.left_out[#plan.left_out + 1] = item
      end
    end
  end
  compare(store, record, saved)
  for _, item in ipairs(saved) do
    if item.kind == "folder" and not would_change_git(record, item) then plan.folders[item.path] = item end
    if item.difference == "same" then
      plan.intact[#plan.intact + 1] = item.shared_inode and item or nil
    elseif would_change_git(record, item) then
      plan.folders[item.path] = nil
    elseif item.kind ~= "absent" then
      plan.put[#plan.put + 1] = item
    elseif record.kind == "restore" and not path then
      plan.remove[#plan.remove + 1] = item.path
    end
  end
  return plan
end

---@param plan luahook.cli.undo.Plan
---@return boolean has_damage More differs than times.
function M.has_damage(plan)
  for _, item in ipairs(plan.put) do
    if item.difference ~= "time" then return true end
  end
  return plan.remove[1] ~= nil
end

---@param plan luahook.cli.undo.Plan
function M.keep_only_missing(plan)
  plan.put = lists.filter(plan.put, function(item) return item.difference == "missing" end)
end

---@param store luahook.undo.Store
---@param project string
---@return luahook.undo.Item[] items All that a checkpoint would list now, if it had the time.
local function list_present(store, project)
  store:clear()
  checkpoint.list(store, project, { deadline = math.huge, most_items = 1000000 })
  local present = store:draft()
  store:clear()
  return present
end

---@param item luahook.undo.Item
---@return string? inode Of a file that has several hard links.
local function inode_of(item) return item.shared_inode and item.shared_inode:match "^(.*):" end

---A write through one hard link has changed the file under all its names, so the others in the project come back too.
---@param store luahook.undo.Store
---@param plan luahook.cli.undo.Plan
function M.add_hard_links(store, plan)
  local changed_in_place, is_planned = {}, {}
  for _, item in ipairs(plan.put) do
    is_planned[item.path] = true
    local inode = not item.is_below_gone and inode_of(item)
    if inode and inode == inode_of(native.look(item.path)) then changed_in_place[inode] = item end
  end
  if not next(changed_in_place) then return end
  for _, present in ipairs(list_present(store, plan.record.project)) do
    local twin = changed_in_place[inode_of(present)]
    if twin and not is_planned[present.path] then
      table.insert(plan.put, setmetatable({ path = present.path }, { __index = twin }))
    end
  end
  table.sort(plan.put, function(a, b) return a.path < b.path end)
end

---Adds to the plan of a checkpoint all that is new since. A file is known to be new only if its folder was listed whole.
---New by-products and new repositories stay, and so do the folders that hold them.
---@param store luahook.undo.Store
---@param plan luahook.cli.undo.Plan
function M.add_new_files(store, plan)
  local known, is_new, stays = {}, {}, {}
  for _, item in ipairs(renames.items(store, plan.record)) do
    known[item.path] = true
  end
  for _, item in ipairs(list_present(store, plan.record.project)) do
    local parent = hook.path.parent(item.path)
    local is_repository = item.kind == "folder" and files.entry(item.path .. "/.git") ~= nil
    if not known[item.path] and (plan.folders[parent] or is_new[parent]) then
      local can_go = (item.state == "complete" or item.state == "pending") and not is_repository
      is_new[item.path] = can_go or nil
      while not can_go and parent and is_new[parent] do
        stays[parent], parent = true, hook.path.parent(parent)
      end
    end
  end
  for path in pairs(is_new) do
    if not stays[path] then plan.remove[#plan.remove + 1] = path end
  end
end

return M
