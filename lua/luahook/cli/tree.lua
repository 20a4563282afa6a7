-- A scripts directory held in memory, so that what is checked is exactly what gets written.

local bridge = require "luahook.native.bridge"
local files = require "luahook.native.files"
local hook = require "luahook"
local lists = require "luahook.lists"
local terminal = require "luahook.cli.terminal"

local MEGABYTES <const>, ENTRIES <const>, DEPTH <const>, LINK_CHAIN <const> = 16, 5000, 32, 8

---@alias luahook.cli.Tree table<string, { content: string, executable: boolean? }> By path.

---@class luahook.cli.tree
local M = { EXECUTABLE = tonumber("777", 8) }

---Counts what a reader finds, and ends the command once that is too much.
---@return fun(path: string, size: integer)
function M.meter()
  local entries, bytes = 0, 0
  return function(path, size)
    entries, bytes = entries + 1, bytes + size
    if entries > ENTRIES then terminal.fail("it is too large: the limit is %d files and folders", ENTRIES) end
    if bytes > MEGABYTES << 20 then
      terminal.fail("it is too large: the limit is %d MB, passed at %s", MEGABYTES, path)
    end
    if select(2, path:gsub("/", "")) >= DEPTH then terminal.fail("it is too deep: the limit is %d folders", DEPTH) end
  end
end

---@param path string
---@return boolean hidden Such files hold credentials, or settings that agents, editors and git act on.
function M.is_hidden(path) return path:find "%f[^/\0]%." ~= nil end

---Makes each link a copy of the file that it leads to.
---@param tree luahook.cli.Tree
---@param links table<string, string|false> The path in the tree that each names; false where it leads out.
---@param count fun(path: string, size: integer)
---@return luahook.cli.Tree tree
function M.with_links(tree, links, count)
  for _, path in ipairs(lists.keys(links)) do
    local target = links[path]
    for _ = 1, LINK_CHAIN do
      if links[target] ~= nil then target = links[target] end
    end
    if not target then terminal.fail("%s is a link that leads out of the directory", path) end
    if not tree[target] then terminal.fail("%s is a link to %s, which is not a file that gets copied", path, target) end
    count(path, #tree[target].content)
    tree[path] = tree[target]
  end
  return tree
end

---@param folder string
---@param skips? fun(path: string): any Chooses what is left out, beside hidden files.
---@return luahook.cli.Tree
function M.read(folder, skips)
  local root, tree, links, count = hook.path.real(folder), {}, {}, M.meter()
  local function add(path, kind)
    local full = root .. "/" .. path
    if kind == "other" then terminal.fail("%s is a FIFO, a socket or a device, not a regular file", path) end
    local status = kind == "file" and terminal.must(files.stat(full))
    count(path, status and status.size or 0)
    if kind == "link" then links[path] = hook.path.inside(root, hook.path.real(full)) or false end
    if not status then return end
    tree[path] = { content = terminal.must(files.read(full, status.size)), executable = status.mode & 64 ~= 0 }
  end
  local function walk(below)
    local entries = terminal.must(files.list(root .. "/" .. below))
    for _, name in ipairs(lists.keys(entries)) do
      if not (M.is_hidden(name) or skips and skips(below .. name)) then
        add(below .. name, entries[name])
        if entries[name] == "directory" then walk(below .. name .. "/") end
      end
    end
  end
  bridge.forbid_links(true) -- one may be swapped in after the listing
  local _ <close> = setmetatable({}, { __close = function() bridge.forbid_links(false) end })
  walk ""
  return M.with_links(tree, links, count)
end

---@param tree luahook.cli.Tree
---@param folder string
function M.write(tree, folder)
  for path, file in pairs(tree) do
    terminal.must(hook.fs.write(folder .. "/" .. path, file.content, file.executable and M.EXECUTABLE or nil))
  end
end

---@param tree table<string, any>
---@return string[] paths Of its files and of the folders that hold them, with "" for the top.
function M.paths_with_folders(tree)
  local paths = { [""] = true }
  for key in pairs(tree) do
    local path = tostring(key)
    paths[path] = true
    for slash in path:gmatch "()/" do
      paths[path:sub(1, slash - 1)] = true
    end
  end
  return lists.keys(paths)
end

---@param old luahook.cli.Tree
---@param new luahook.cli.Tree
---@return table<string, "added"|"changed"|"removed"> changes By path.
function M.changes(old, new)
  local changes = {}
  for path in pairs(old) do
    if not new[path] then changes[path] = "removed" end
  end
  for path, file in pairs(new) do
    changes[path] = not old[path] and "added" or old[path].content ~= file.content and "changed" or nil
  end
  return changes
end

return M
