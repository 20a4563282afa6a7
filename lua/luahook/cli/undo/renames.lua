-- Lets records follow a project that has been renamed or moved. A record names files by their full paths, and its note
-- has the project's identity on the disk. Where that identity turns up under another path, the record is read with the
-- new path in place of the old. Nothing in the store changes.

local files = require "luahook.native.files"
local hook = require "luahook"
local native = require "luahook.native.undo"

---@class luahook.cli.undo.renames
local M = {}

---@class luahook.undo.Rename
---@field from string The folder's path when the record was made.
---@field to string

---@param path string
---@param from string
---@param to string
---@return string
local function translate(path, from, to)
  local below = hook.path.inside(from, path)
  return below and hook.path.resolve("./" .. below, to) or path
end

---It may be a folder above the project that was renamed, such as its repository.
---@param from string
---@param to string
---@return luahook.undo.Rename
local function widest_rename(from, to)
  local above_from, above_to = hook.path.parent(from), hook.path.parent(to)
  local has_kept_name = from:match "[^/]*$" == to:match "[^/]*$"
  if has_kept_name and above_from and above_to and not files.entry(above_from) then
    return widest_rename(above_from, above_to)
  end
  return { from = from, to = to }
end

---@param paths string[] Real.
---@return table<string, string> folders Those paths and all above them, by identity.
local function folders_above(paths)
  local folders = {}
  for _, path in ipairs(paths) do
    local folder = path ---@type string?
    while folder do
      local identity = native.identity(folder)
      if identity then folders[identity] = folder end
      folder = hook.path.parent(folder)
    end
  end
  return folders
end

---A folder that is mounted in two places has two paths, and has not been renamed. One that has left a link behind has.
---@param record luahook.undo.Record
---@return boolean
local function is_in_its_old_place(record)
  return native.identity(record.project) == record.identity and hook.path.real(record.project) == record.project
end

---Updates the records of each renamed project that holds one of the paths.
---@param all luahook.undo.Record[]
---@param paths string[] Real.
function M.follow(all, paths)
  local folders = folders_above(paths)
  for _, record in ipairs(all) do
    local project = folders[record.identity]
    if project and not is_in_its_old_place(record) then
      local rename = widest_rename(record.project, project)
      record.rename, record.project = rename, project
      record.repository = record.repository and translate(record.repository, rename.from, rename.to)
    end
  end
end

---@param store luahook.undo.Store
---@param record luahook.undo.Record
---@param start string? A hint that only the paths which start with this are wanted.
---@return luahook.undo.Item[] items With the paths that they have today. A folder comes before what it holds.
function M.items(store, record, start)
  local rename = record.rename
  if not rename then return store:items(record.name, start) end
  local items = store:items(record.name)
  for _, item in ipairs(items) do
    item.path = translate(item.path, rename.from, rename.to)
  end
  return items
end

return M
