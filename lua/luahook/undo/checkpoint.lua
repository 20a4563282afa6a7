-- The checkpoint of a project at a prompt. The user is waiting, so each step has little time, and what does not fit is
-- listed as left out. The next prompt reuses what this one saved, and goes on from there.

local collect = require "luahook.undo.collect"
local files = require "luahook.native.files"
local hook = require "luahook"
local native = require "luahook.native.undo"
local records = require "luahook.undo.records"

local USUAL_SECONDS <const> = 0.5
local MOST_ITEMS <const>, MOST_IN_FOLDER <const> = 60000, 25000
local LARGEST_FILE <const> = 256 << 20

---One checkpoint may take this part of the store.
local SHARE <const> = 4

---Where even that cannot hold the project, the user is not kept waiting for an arbitrary part of its data.
local MOST_OF_VAST_PROJECT <const> = 64 << 20

---@class luahook.undo.checkpoint
local M = {}

---Lists the project in the store's draft.
---@param store luahook.undo.Store
---@param project string
---@param limits luahook.undo.Limits
function M.list(store, project, limits)
  collect.list(store, { { path = project, recursive = true, optional = true, is_project = true } }, limits)
end

---@param project string
---@param seconds number
---@return integer? id
---@return string? problem
local function save(project, seconds)
  local store <close>, problem = native.open(hook.now() + 2 * seconds)
  if not store then return nil, problem end
  local limits = { deadline = hook.now() + seconds, most_items = MOST_ITEMS, most_in_folder = MOST_IN_FOLDER }
  local note = records.new_note("prompt", project)
  M.list(store, project, limits)
  collect.find_content(store, note, files.repository(project), 2 * seconds)
  local most = store:status().most_bytes // SHARE
  if store:content_size(LARGEST_FILE) > most then most = math.min(most, MOST_OF_VAST_PROJECT) end
  local deadline = hook.now() + seconds
  collect.copy(store, { optional = true, evicts = true, largest = LARGEST_FILE, most = most, deadline = deadline })
  return store:commit_checkpoint(records.encode(note), records.checkpoint_name(project))
end

---@param seconds number?
---@return { systemMessage: string }? reply
function M.save(seconds)
  local project = hook.path.real(hook.project)
  local id, problem = save(project, seconds or USUAL_SECONDS)
  if id then return nil end
  native.mark(records.checkpoint_name(project), "missed")
  return {
    systemMessage = "luahook: this prompt has no checkpoint for `luahook undo --turn`: " .. hook.clip(problem or ""),
  }
end

return M
