-- Facts about a git repository. Each function starts at the event's `cwd`, or at the folder that it is given.
-- A failure is `nil, reason`, and never reads as a clean repository.

local files = require "luahook.native.files"
local hook = require "luahook"

---Asks about a git repository. A string in place of `options` stands for the option `cwd`.
---@class luahook.git
local M = {}

---@class luahook.GitOptions
---@field cwd string? A folder in the repository. Default: the event's `cwd`.

---@param options table|string|nil A string is `cwd`.
---@param name string
---@param types? table<string, type>
---@return table options
---@return string folder
local function read_options(options, name, types)
  if options == nil then return {}, hook.cwd end
  types = types or {}
  types.cwd = "string"
  if type(options) == "string" then options = { cwd = options } end
  local checked = require("luahook.arguments").options(options, name, types)
  return checked, checked.cwd and hook.path.resolve(checked.cwd) or hook.cwd
end

---As `read_options`, for a function that also takes `ref`: "HEAD~1" must not pass for a folder that is yet to be made.
---@param options table|string|nil
---@param name string
---@param types table<string, type>
---@return table options
---@return string folder
local function read_selection(options, name, types)
  if type(options) == "string" and options:sub(1, 1) ~= "/" and (files.stat(options) or {}).type ~= "directory" then
    error(("%s takes a folder, and `%s` is none; write { ref = ... } or { paths = ... }"):format(name, options), 0)
  end
  types.ref = "string"
  return read_options(options, name, types)
end

---The top of the work tree. Starts no process.
---@param options? luahook.GitOptions|string
---@return string? root
---@return string? problem
function M.root(options)
  local repository, problem = files.repository(select(2, read_options(options, "git.root")))
  return repository and repository.root, problem
end

---The current branch, or `nil, "detached HEAD"`. Starts no process, unless HEAD is damaged or kept in a reftable.
---@param options? luahook.GitOptions|string
---@return string? branch
---@return string? problem
function M.branch(options)
  local repository, problem = files.repository(select(2, read_options(options, "git.branch")))
  if not repository then return nil, problem end
  local head
  head, problem = files.read(repository.git .. "/HEAD", 4096)
  if not head then return nil, problem end
  local branch = head:match "^ref:%s*refs/heads/([^%s%c]+)"
  if branch == ".invalid" or not (branch or head:find("^" .. ("%x"):rep(40))) then
    head, problem = require("luahook.git.command").run(repository.root, { "branch", "--show-current" })
    if not head then return nil, problem end
    branch = head:match "[^\n]+"
  end
  return branch, not branch and "detached HEAD" or nil
end

---@param root string
---@param filters string[]
---@return table<string, true> unchanged The paths of the files of Git LFS that git takes for modified.
local function unchanged_in_lfs(root, filters)
  for _, setting in ipairs(filters) do
    if setting:find "^filter%.lfs%." then return require "luahook.git.lfs"(root, filters) end
  end
  return {}
end

---@param entries luahook.GitFile[]
---@param root string
---@param filters string[]
---@return luahook.GitFile[] entries
local function without_false_changes(entries, root, filters)
  local kept, unchanged = {}, nil
  for _, file in ipairs(entries) do
    if file.status:sub(2) == "M" then
      unchanged = unchanged or unchanged_in_lfs(root, filters)
      if unchanged[file.path] then file.status = file.status:sub(1, 1) .. " " end
    end
    if file.status ~= "  " then table.insert(kept, file) end
  end
  return kept
end

---@param entries luahook.GitFile[]
---@param paths table<string, true> Those that are listed already are taken out.
local function add_modified(entries, paths)
  local first_untracked = #entries + 1
  for index, file in ipairs(entries) do
    if paths[file.path] and not file.conflict then file.status = file.status:sub(1, 1) .. "M" end
    paths[file.path] = nil
    if file.status == "??" then first_untracked = math.min(first_untracked, index) end
  end
  for index, path in ipairs(require("luahook.lists").keys(paths)) do
    table.insert(entries, first_untracked + index - 1, { path = path, status = " M" })
  end
end

-- stylua: ignore
local STATUS <const> = {
  "status", "--porcelain=v2", "-z", "--branch", "--ahead-behind", "--renames", "--untracked-files=all",
  "--ignore-submodules=dirty",
}

---@param root string
---@return luahook.GitStatus? status
---@return string? problem
local function status_of(root)
  local command = require "luahook.git.command"
  local filters, problem = command.filters(root, "status")
  if not filters then return nil, problem end
  local output, status
  output, problem = command.run(root, STATUS, filters)
  if not output then return nil, problem end
  status, problem = require("luahook.git.output").status(output)
  if not status then return nil, problem end
  status.files = without_false_changes(status.files, root, filters)
  if not files.stat(root .. "/.gitmodules") then return status end
  local changed
  changed, problem = require "luahook.git.submodules"(root, status_of)
  if not changed then return nil, problem end
  add_modified(status.files, changed)
  return status
end

---The branch and the changed files. Untracked files are listed one by one, and a submodule with changes as one file.
---@param options? luahook.GitOptions|string
---@return luahook.GitStatus? status
---@return string? problem
function M.status(options)
  local _, folder = read_options(options, "git.status")
  local root, problem = M.root(folder)
  if not root then return nil, problem end
  return status_of(root)
end

---@param ref string?
local function check_revision(ref)
  if ref and (ref:find "^[-/]" or ref:find "%.%./" or ref:find "/%.%.") then
    error("`ref` is no revision: " .. ref, 0)
  end
end

---@param root string
---@param path string From the top of the repository, or in full.
---@return string? path From the top of the repository.
---@return string? problem
local function path_in(root, path)
  local full = hook.path.resolve(path, root)
  local inside = hook.path.inside(root, full) or hook.path.inside(root, hook.path.real(full))
  if not inside then return nil, path .. ": is outside the repository" end
  return inside
end

---Adds a revision and paths in such a way that git can take neither for an option or for a file outside the repository.
---@param arguments string[]
---@param options { ref: string?, paths: string[]? }
---@param folder string
---@return string? root
---@return string? problem
local function add_selection(arguments, options, folder)
  local root, problem = M.root(folder)
  if not root then return nil, problem end
  check_revision(options.ref)
  arguments[#arguments + 1] = options.ref
  arguments[#arguments + 1] = "--"
  for _, path in ipairs(options.paths or {}) do
    local inside, cause = path_in(root, path)
    if not inside then return nil, cause end
    arguments[#arguments + 1] = ":(top,literal)" .. inside
  end
  return root
end

---@class luahook.GitDiffOptions: luahook.GitOptions
---@field staged boolean? Compare the index, not the work tree.
---@field ref string? A revision or range to compare with. Default: the index, or HEAD with `staged`.
---@field paths string[]? Only these, given from the top of the repository or in full.

---The changes in the work tree or the index, as a patch of up to 64 MB.
---@param options? luahook.GitDiffOptions|string
---@return string? patch
---@return string? problem
function M.diff(options)
  local chosen, folder = read_selection(options, "git.diff", { staged = "boolean", paths = "table" })
  local arguments = {
    "diff",
    "--no-color",
    "--no-ext-diff",
    "--no-textconv",
    "--ignore-submodules=dirty",
    "--submodule=short",
    "--src-prefix=a/",
    "--dst-prefix=b/",
    chosen.staged and "--cached" or nil,
  }
  local root, problem = add_selection(arguments, chosen, folder)
  if not root then return nil, problem end
  local is_range = chosen.ref ~= nil and chosen.ref:find("..", 1, true) ~= nil
  local command = require "luahook.git.command"
  local filters, patch
  filters, problem = command.filters(root, "diff", is_range)
  if not filters then return nil, problem end
  -- Against a revision, the pointer itself may differ.
  for path in pairs(not chosen.staged and not chosen.ref and unchanged_in_lfs(root, filters) or {}) do
    table.insert(arguments, ":(top,literal,exclude)" .. path)
  end
  patch, problem = command.run(root, arguments, filters)
  return patch, problem
end

---@class luahook.GitLogOptions: luahook.GitOptions
---@field count integer? Default 10.
---@field ref string? A revision or range. Default HEAD.
---@field paths string[]?

---The latest commits, newest first. A repository with no commit has none.
---@param options? luahook.GitLogOptions|string
---@return luahook.GitCommit[]? commits
---@return string? problem
function M.log(options)
  local command, parse = require "luahook.git.command", require "luahook.git.output"
  local chosen, folder = read_selection(options, "git.log", { count = "number", paths = "table" })
  local arguments = { "log", "-z", "--no-color", "--no-show-signature", "--encoding=UTF-8", parse.LOG_FORMAT }
  arguments[#arguments + 1] = ("--max-count=%d"):format(chosen.count or 10)
  local root, problem = add_selection(arguments, chosen, folder)
  if not root then return nil, problem end
  local output
  output, problem = command.run(root, arguments)
  if output then return parse.log(output) end
  local status = not chosen.ref and M.status(root)
  if status and not status.commit then return {} end
  return nil, problem
end

---@param path string
---@param folder string
---@return { root: string, path: string }? file
---@return string? problem
local function locate(path, folder)
  require("luahook.arguments").expect(path, "string", "the path")
  local root, problem = M.root(folder)
  if not root then return nil, problem end
  local inside
  inside, problem = path_in(root, path)
  return inside and { root = root, path = inside }, problem
end

---@class luahook.GitShowOptions: luahook.GitOptions
---@field ref string? A revision. Default HEAD.

---The content of a file as a commit holds it, up to 64 MB.
---@param path string From the top of the repository, or in full.
---@param options? luahook.GitShowOptions|string
---@return string? content
---@return string? problem
function M.show(path, options)
  local chosen, folder = read_selection(options, "git.show", {})
  local ref = chosen.ref or "HEAD"
  check_revision(ref)
  if ref == "" or ref:find ":" then error("`ref` is no revision: " .. ref, 0) end
  local file, problem = locate(path, folder)
  if not file then return nil, problem end
  local content
  content, problem = require("luahook.git.command").run(file.root, { "cat-file", "blob", ref .. ":" .. file.path })
  return content, problem
end

---Whether git ignores a path, which need not exist. It never ignores a file that it tracks.
---@param path string From the top of the repository, or in full.
---@param options? luahook.GitOptions|string
---@return boolean? ignored
---@return string? problem
function M.ignores(path, options)
  local NOT_IGNORED <const> = 1
  local file, problem = locate(path, select(2, read_options(options, "git.ignores")))
  if not file then return nil, problem end
  local slash = file.path ~= "" and path:match "/$" or "" -- it says that a missing path is a folder
  local arguments = { "check-ignore", "--quiet", "--", "./" .. file.path .. slash }
  local output, cause, code = require("luahook.git.command").run(file.root, arguments)
  if output or code == NOT_IGNORED then return output ~= nil end
  return nil, cause
end

return M
