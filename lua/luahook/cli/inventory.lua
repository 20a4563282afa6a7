-- Tells the files that luahook has copied into a folder from those that the user has edited or added there. An
-- inventory is a JSON object with a hash for each path that was copied.

local files = require "luahook.native.files"
local hook = require "luahook"
local lists = require "luahook.lists"
local system = require "luahook.native.system"
local trees = require "luahook.cli.tree"

---@alias luahook.cli.Inventory table<string, string> Hashes by path.

---@class luahook.cli.inventory
local M = { NAME = ".luahook-files.json" }

---A checkout that changes line endings has made no edit.
---@param content string
---@return string
local function hash(content) return system.hash((content:gsub("\r\n", "\n"))) end

---@param tree luahook.cli.Tree
---@return string text The inventory of these files.
function M.describe(tree)
  local lines = lists.map(
    lists.keys(tree),
    function(path) return ("\n  %s: %s"):format(hook.json.encode(path), hook.json.encode(hash(tree[path].content))) end
  )
  return "{" .. table.concat(lines, ",") .. "\n}\n"
end

---@param folder string The one that holds the inventory.
---@return luahook.cli.Inventory? inventory Nil where there is none that can be read.
function M.read(folder)
  local inventory = hook.json.decode(hook.fs.read(folder .. "/" .. M.NAME) or "")
  return type(inventory) == "table" and inventory or nil
end

---What would be lost if `tree` took the place of the folder.
---@param folder string A link holds nothing: what it leads to would stay.
---@param inventory luahook.cli.Inventory? Without one, every file that differs from `tree` may be the user's.
---@param tree luahook.cli.Tree
---@return string[] paths Below the folder. A folder that was added counts as one.
function M.local_changes(folder, inventory, tree)
  local hashes, found = inventory or {}, {}
  local known = lists.set(lists.extend(trees.paths_with_folders(hashes), trees.paths_with_folders(tree)))
  local function is_copy(path)
    if path == M.NAME then return true end
    local content = hook.fs.read(folder .. "/" .. path)
    if not content then return false end
    return hashes[path] == hash(content) or tree[path] ~= nil and tree[path].content == content
  end
  local function walk(below)
    local entries = files.list(folder .. "/" .. below)
    if not entries then return table.insert(found, below) end
    for _, name in ipairs(lists.keys(entries)) do
      local path, kind = below .. name, entries[name]
      if kind == "directory" and known[path] then
        walk(path .. "/")
      elseif kind ~= "file" or not is_copy(path) then
        table.insert(found, path)
      end
    end
  end
  local parent, name = folder:match "^(.*/)(.*)$"
  local kind = (files.list(parent) or {})[name]
  if kind == "directory" then
    walk ""
  elseif kind and kind ~= "link" then
    table.insert(found, name)
  end
  return found
end

return M
