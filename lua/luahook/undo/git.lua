-- What undo asks of git: which files it can bring back exactly, which it would throw away, and their content.
-- Nothing here changes the repository. Paths are absolute and real.

local command = require "luahook.git.command"
local hook = require "luahook"
local lists = require "luahook.lists"

---@class luahook.undo.git
local M = {}

---git's output is held in memory, so a larger file is copied even if git has it.
M.LARGEST_BLOB = 32 << 20

---With more paths than this, git is asked about the whole repository.
local MOST_PATHSPECS <const> = 100

---@param root string
---@param name string From the top of the repository.
---@return string path
local function full_path(root, name) return (root == "/" and "" or root) .. "/" .. name end

---@param arguments string[]
---@param root string
---@param paths string[]
---@return string[] arguments
local function limited_to(arguments, root, paths)
  arguments[#arguments + 1] = "--"
  for _, path in ipairs(#paths <= MOST_PATHSPECS and paths or {}) do
    arguments[#arguments + 1] = ":(top,literal)" .. hook.path.inside(root, path)
  end
  return arguments
end

---@param root string
---@param output string? Names, each ended by a NUL.
---@return string[]? paths
local function paths_in(root, output)
  if not output then return nil end
  local paths = {}
  for name in output:gmatch "([^\0]-)/?\0" do
    paths[#paths + 1] = name == "." and root or full_path(root, name)
  end
  return paths
end

---The files whose index entry or work tree copy may differ from the last commit.
---@param root string
---@param paths string[]
---@return string[]? changed Nil if git cannot say.
function M.changed(root, paths)
  local arguments = { "diff-index", "-z", "--name-only", "--no-renames", "--ignore-submodules=all", "HEAD" }
  return paths_in(root, (command.run_unfiltered(root, limited_to(arguments, root, paths))))
end

---What `git clean` could remove. A folder stands for all that it holds.
---@param root string
---@param path string
---@param with_ignored boolean
---@return string[]? untracked
function M.untracked(root, path, with_ignored)
  local arguments = { "ls-files", "-z", "--others", "--directory" }
  if not with_ignored then arguments[#arguments + 1] = "--exclude-standard" end
  return paths_in(root, (command.run(root, limited_to(arguments, root, { path }))))
end

---The files that git has been told not to look at, and so never reports as changed.
---@param root string
---@param path string
---@return string[]
function M.unwatched(root, path)
  local found = {}
  local listed = command.run(root, limited_to({ "ls-files", "-z", "-v" }, root, { path })) or ""
  for tag, name in listed:gmatch "(.) ([^\0]*)\0" do
    if tag ~= "H" then found[#found + 1] = full_path(root, name) end
  end
  return found
end

---What git makes of each folder as a whole.
---@param root string
---@param folders string[]
---@return table<string, "tracked"|"untracked"|"ignored"> states Empty if git cannot say.
function M.folder_states(root, folders)
  local arguments = { "ls-files", "-z", "-t", "--cached", "--others", "--exclude-standard" }
  local listed, states = command.run(root, limited_to(arguments, root, folders)), {}
  for _, folder in ipairs(listed and folders or {}) do
    states[folder] = "ignored"
  end
  local seen = {}
  for tag, parent in (listed or ""):gmatch "(.) ([^\0]-)[^/\0]*\0" do
    local state = tag == "?" and "untracked" or "tracked"
    if not seen[state .. parent] then
      seen[state .. parent] = true
      for slash in parent:gmatch "()/" do
        local folder = full_path(root, parent:sub(1, slash - 1))
        if states[folder] and states[folder] ~= "tracked" then states[folder] = state end
      end
    end
  end
  return states
end

---@param root string
---@param sizes table<string, integer> By path.
---@return string[] paths Those that git takes to be as in the last commit.
---@return table<string, string> blobs By path.
local function committed_among(root, sizes)
  local candidates, paths, blobs = {}, {}, {}
  for path in pairs(sizes) do
    candidates[#candidates + 1] = path
    if #candidates > MOST_PATHSPECS then break end
  end
  local listed = command.run(root, limited_to({ "ls-files", "-z", "-v", "--stage" }, root, candidates)) or ""
  for tag, mode, blob, name in listed:gmatch "(.) (%d+) (%x+) %d\t([^\0]*)\0" do
    local path = full_path(root, name)
    if sizes[path] and tag == "H" and mode:find "^100" then
      paths[#paths + 1], blobs[path] = path, blob
    end
  end
  local changed = paths[1] and M.changed(root, paths)
  if not changed then return {}, {} end
  local is_changed = lists.set(changed)
  return lists.filter(paths, function(path) return not is_changed[path] end), blobs
end

---@param root string
---@param paths string[]
---@return table<string, true>? converted The files that pass through a filter or an encoding on their way into git.
local function converted_among(root, paths)
  local names = table.concat(lists.map(paths, function(path) return hook.path.inside(root, path) end), "\0")
  local listed, converted = command.run(root, { "check-attr", "-z", "--stdin", "--all" }, nil, names .. "\0"), {}
  for name, attribute in (listed or ""):gmatch "([^\0]*)\0([^\0]*)\0[^\0]*\0" do
    if attribute == "filter" or attribute == "working-tree-encoding" then converted[full_path(root, name)] = true end
  end
  return listed and converted
end

---Finds the files whose very bytes are in the last commit. A change of line endings shows in the size.
---@param root string
---@param sizes table<string, integer> Of files in the repository, by path.
---@return table<string, string> blobs Their ids, by path.
function M.exact_blobs(root, sizes)
  local paths, blobs = committed_among(root, sizes)
  local converted = paths[1] and converted_among(root, paths)
  if not converted then return {} end
  local ids = table.concat(lists.map(paths, function(path) return blobs[path] end), "\n")
  local listed, blob_sizes, exact = command.run(root, { "cat-file", "--batch-check", "--buffer" }, nil, ids), {}, {}
  for id, size in (listed or ""):gmatch "(%x+) blob (%d+)\n" do
    blob_sizes[id] = tonumber(size)
  end
  for _, path in ipairs(paths) do
    if not converted[path] and blob_sizes[blobs[path]] == sizes[path] then exact[path] = blobs[path] end
  end
  return exact
end

---@param root string
---@param ids string[]
---@return table<string, string> contents By id, of those that git still has.
function M.contents(root, ids)
  local arguments = { "cat-file", "--batch", "--buffer" }
  local output, contents, position = command.run(root, arguments, nil, table.concat(ids, "\n")) or "", {}, 1
  while position <= #output do
    local line, start = output:match("^([^\n]*)\n()", position)
    if not line then break end
    local id, size = line:match "^(%x+) blob (%d+)$"
    position = start
    if id then
      contents[id], position = output:sub(start, start + size - 1), start + size + 1
    end
  end
  return contents
end

return M
