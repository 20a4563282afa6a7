-- The guard's questions for git: which files it lacks, and which commits have no other name. Each usually takes one
-- process, and gives up in time for the guard to ask the user instead.
local files = require "luahook.native.files"
local git = require "luahook.git.command"
local hook = require "luahook"
local places = require "luahook.guard.places"

local MOST_SECONDS <const> = 2
local MOST_PATHS <const> = 200
local LARGEST_CONFIG <const> = 1 << 20

---Nearly every user has this filter in their own settings, and it would read the repository's.
local LFS_FILTER <const> = { "filter.lfs.clean", "filter.lfs.process", "filter.lfs.required" }

---@class luahook.Repository
---@field root string The top of the work tree.
---@field git string The folder that holds this work tree's own state.
---@field common string The folder that holds what all of its work trees share.
---@field main string The top of the main work tree, which is `root` unless this is a linked one.

---@class luahook.guard.repository
local M = {}

---@param run fun(...): string?
---@return string? output
---@return string? problem
local function in_time(run, ...)
  local finished, output, problem = hook.timeout(math.min(MOST_SECONDS, hook.remaining() / 2), run, ...)
  return finished and output or nil, problem
end

---Finding a repository's filters takes a process of its own, which is spared where its settings cannot name any.
---@param repository luahook.Repository
---@return boolean
local function may_name_filter(repository)
  local config = (files.read(repository.common .. "/config", LARGEST_CONFIG) or "[include"):lower()
  return (config:find "%[%s*filter" or config:find "%[%s*include" or config:find "worktreeconfig") ~= nil
end

---@param code string The two letters of a short status.
---@return luahook.guard.FileState?
local function state_of(code)
  if code == "??" then return "untracked" end
  if code == "!!" then return "ignored" end
  if code == " D" or code == "D " or code == "DD" then return nil end
  return code:find "^.[ D]" and not code:find "U" and "staged" or "modified"
end

---A file that git does not have as it is. A folder stands for all that it holds.
---@class luahook.guard.Entry
---@field path string
---@field state luahook.guard.FileState
---@field in_conflict boolean?

---@class luahook.guard.Status
---@field at table<string, luahook.guard.Entry> By path.
---@field below table<string, luahook.guard.Entry[]> By their path and each folder above, in lower case for macOS.
---@field is_pushed boolean? The current branch has no commit that its upstream lacks.

---@param status luahook.guard.Status
---@param entry luahook.guard.Entry
local function add_entry(status, entry)
  status.at[entry.path] = entry
  places.upward(entry.path:lower(), function(path)
    status.below[path] = status.below[path] or {}
    table.insert(status.below[path], entry)
  end)
end

---The status of a path that no repository holds.
---@param path string
---@return luahook.guard.Status
function M.all_untracked(path)
  local status = { at = {}, below = {} }
  add_entry(status, { path = path, state = "untracked" })
  return status
end

---The files at or below `paths` that git does not have as they are.
---@param repository luahook.Repository
---@param paths string[] Absolute.
---@param states string Those that are wanted, with spaces between.
---@return luahook.guard.Status?
function M.status(repository, paths, states)
  local root, wants_ignored = repository.root, states:find "ignored"
  local arguments = { "status", "--porcelain", "-z", "--branch", "--no-renames", "--ignore-submodules=dirty" }
  table.insert(arguments, (wants_ignored or states:find "untracked") and "--untracked-files=normal" or "-uno")
  table.insert(arguments, wants_ignored and "--ignored=matching" or "--ignored=no")
  table.insert(arguments, "--")
  for _, path in ipairs(#paths <= MOST_PATHS and paths or {}) do
    table.insert(arguments, ":(top,literal,icase)" .. hook.path.inside(root, path))
  end
  local output
  if may_name_filter(repository) then
    output = in_time(git.run_unfiltered, root, arguments)
  else
    output = in_time(git.run, root, arguments, LFS_FILTER)
  end
  if not output then return nil end

  local status = { at = {}, below = {} }
  for code, name in output:gmatch "(..) ([^\0]*)\0" do
    local state = state_of(code)
    if code == "##" then
      status.is_pushed = name:find "%.%.%." ~= nil and not name:find "%[ahead" and not name:find "%[gone"
    elseif state then
      local path = hook.path.resolve("./" .. name, root)
      add_entry(status, { path = path, state = state, in_conflict = code:find "U" ~= nil or code == "AA" })
    end
  end
  return status
end

---The files at or below `paths` that git does not track.
---@param repository luahook.Repository
---@param paths string[] Absolute.
---@param ignored boolean Whether the ignored ones are wanted, or the others.
---@return string[]? found Nil where git cannot say.
function M.not_tracked(repository, paths, ignored)
  local arguments = { "ls-files", "-z", "--others", "--exclude-standard" }
  if ignored then table.insert(arguments, "--ignored") end
  table.insert(arguments, "--")
  for _, path in ipairs(paths) do
    table.insert(arguments, ":(top,literal)" .. hook.path.inside(repository.root, path))
  end
  local output = in_time(git.run, repository.root, arguments)
  if not output then return nil end
  local found = {}
  for name in output:gmatch "[^\0]+" do
    table.insert(found, repository.root .. "/" .. name)
  end
  return found
end

---How many commits only these refs reach. A ref that does not exist has none.
---@param repository luahook.Repository
---@param refs string[] Full names.
---@param kept string[] Revisions that will have a name afterwards.
---@return table<string, integer>? counts By ref.
---@return boolean? lacks_revision One of `kept` does not exist.
function M.commits_only_on(repository, refs, kept)
  local arguments = { "log", "--no-show-signature", "--source", "--format=%S", "--max-count=1000" }
  for _, revision in ipairs(kept) do
    if not revision:find "\0" then table.insert(arguments, "^" .. revision) end
  end
  table.insert(arguments, "--ignore-missing")
  table.move(refs, 1, #refs, #arguments + 1, arguments)
  for _, ref in ipairs(refs) do
    table.insert(arguments, "--exclude=" .. ref)
  end
  table.move({ "--exclude=refs/stash", "--not", "--glob=refs/*", "--" }, 1, 4, #arguments + 1, arguments)
  local output, problem = in_time(git.run, repository.root, arguments)
  if not output then return nil, (problem or ""):find "bad revision" ~= nil end
  local counts = {}
  for ref in output:gmatch "[^\n]+" do
    counts[ref] = (counts[ref] or 0) + 1
  end
  return counts
end

---Whether a remote has the commits of every branch, and nothing is stashed.
---@param repository luahook.Repository
---@return boolean
function M.is_all_pushed(repository)
  local arguments =
    { "rev-list", "--max-count=1", "--ignore-missing", "--branches", "refs/stash", "--not", "--remotes" }
  return in_time(git.run, repository.root, arguments) == ""
end

return M
