-- Reads the store's records for the command, and picks the one that the user means.

local files = require "luahook.native.files"
local hook = require "luahook"
local lists = require "luahook.lists"
local native = require "luahook.native.undo"
local plans = require "luahook.cli.undo.plan"
local records = require "luahook.undo.records"

---@class luahook.cli.undo.history
local M = {}

---@param store luahook.undo.Store
---@return luahook.undo.Record[] records Newest first.
function M.all(store)
  local names = lists.keys(files.list(native.folder() .. "/records") or {})
  local found = lists.map(names, function(name) return records.read(store, name) end)
  table.sort(found, function(a, b)
    if a.id ~= b.id then return a.id > b.id end
    return a.name > b.name
  end)
  return found
end

---Sessions that start in a repository's top and in its subfolder may be two projects. Their calls are one history.
---@param all luahook.undo.Record[]
---@return luahook.undo.Record[] records Of the nearest project that holds the current folder, and those above it in
---the same repository.
function M.here(all)
  local cwd, project = hook.path.real(hook.cwd), ""
  for _, record in ipairs(all) do
    if #record.project > #project and hook.path.inside(record.project, cwd) then project = record.project end
  end
  local repository = files.repository(cwd)
  return lists.filter(all, function(record)
    if record.project == project then return true end
    local is_in_repository = repository and hook.path.inside(repository.root, record.project)
    return is_in_repository and hook.path.inside(record.project, cwd) ~= nil or false
  end)
end

---A checkpoint is stored under its number only once a later one has taken its place.
---@param record luahook.undo.Record
---@return boolean
function M.is_current_checkpoint(record) return record.kind == "prompt" and record.name ~= tostring(record.id) end

---A call that is not known to have run may have been refused. If its session does report calls, or if it only deletes,
---then a file that merely differs was changed by someone else.
---@param record luahook.undo.Record
---@param all luahook.undo.Record[]
---@return boolean
local function counts_only_missing(record, all)
  if record.kind ~= "call" or record.ran then return false end
  if not record.writes then return true end
  local session_reports = false
  for _, other in ipairs(all) do
    if other.ran and record.patch and other.patch == record.patch then return false end -- a patch runs as a whole
    if other.ran and other.session == record.session then session_reports = true end
  end
  return session_reports
end

---@param store luahook.undo.Store
---@param record luahook.undo.Record
---@param all luahook.undo.Record[]
---@return luahook.cli.undo.Plan plan For what the record's call or turn has changed.
function M.plan_for(store, record, all)
  local plan = plans.of(store, record)
  if counts_only_missing(record, all) then plans.keep_only_missing(plan) end
  return plan
end

---@param store luahook.undo.Store
---@param record luahook.undo.Record
---@param all luahook.undo.Record[]
---@return luahook.cli.undo.Plan[] plans For the record, and for the others of the same patch.
function M.plans_for_call(store, record, all)
  return lists.map(all, function(other)
    local belongs = other == record or record.patch and other.patch == record.patch
    return belongs and M.plan_for(store, other, all)
  end)
end

---@param store luahook.undo.Store
---@param plan luahook.cli.undo.Plan
---@return boolean
local function has_lost_unsaved(store, plan)
  for _, item in ipairs(plan.left_out) do
    if plan.record.ran or store:compare(item) == "missing" then return true end
  end
  return false
end

---A call that lost what could not be saved counts too, so that an earlier call is not undone in its place.
---@param store luahook.undo.Store
---@param here luahook.undo.Record[]
---@return luahook.undo.Record?
function M.latest_damaging_call(store, here)
  for _, record in ipairs(here) do
    local plan = record.kind == "call" and not record.undone and M.plan_for(store, record, here)
    if plan and (plans.has_damage(plan) or has_lost_unsaved(store, plan)) then return record end
  end
end

---@param store luahook.undo.Store
---@param all luahook.undo.Record[]
---@param path string
---@return luahook.cli.undo.Plan? plan For the latest version that differs from what is there.
function M.latest_version(store, all, path)
  for _, record in ipairs(all) do
    local plan = plans.of(store, record, path)
    if plans.has_damage(plan) then return plan end
  end
end

return M
