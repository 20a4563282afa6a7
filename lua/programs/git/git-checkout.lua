local git = require "luahook.describe.git"

local FILE_LISTERS <const> = { diff = true, ["ls-files"] = true, find = true, fd = true }

---@param command luahook.Command
---@return boolean
local function is_given_files(command)
  for position, source in pairs(command.sources or {}) do
    local lister = source.program == "git" and source.operands[1] or source.program
    if FILE_LISTERS[lister] and command.words[position] == "\0" then return true end
  end
  return false
end

---Without `--`, git decides by what exists. A word that can only be a path, or that is one on the disk, counts as one.
---@param command luahook.Command
---@param call luahook.Inspection
---@return string[] paths
---@return boolean from_commit
local function paths_to_restore(command, call)
  local before, after = git.split_at_dashes(command, call)
  if after then return after, before[1] ~= nil end
  local first = before[1]
  if not first or first == "-" or command:flag("-b", "-B", "--orphan", "--detach", "-t", "--track") then
    return {}, false
  end
  local stat = require("luahook").fs.stat
  local is_path = first:find "^[.:/]"
    or first:find "[*?]"
    or first:find "/$"
    or first == "\0" and is_given_files(command)
  if not is_path and not command:path(first):find "%z" then is_path = stat(command:path(first)) ~= nil end
  if is_path or command:flag("--ours", "--theirs") then return before, false end
  return { table.unpack(before, 2) }, true
end

---@param command luahook.Command
---@param call luahook.Inspection
local function inspect(command, call)
  local paths, from_commit = paths_to_restore(command, call)
  local fields = { from = from_commit and "commit" or "index", side = command:flag("--ours", "--theirs") or nil }
  fields.submodules = command:flag "--recurse-submodules"
  for _, path in ipairs(paths) do
    git.add_on_pathspec(command, call, "write:discard", path, fields)
  end
  if paths[1] then return end
  if command:flag("-f", "--force", "-p", "--patch", "--pathspec-from-file") then
    call:add("write:discard partial {repository}", nil, { from = "commit", submodules = fields.submodules })
  end
  call:add "change git:work-tree"
end

return {
  syntax = git.SYNTAX,
  inert = "-h --help",
  options = git.PATHS
    .. [[ -f -t -m -l -d -p --force --track? --guess --detach --merge --ours --theirs --patch --overlay
    --ignore-other-worktrees --recurse-submodules]],
  when = {
    ["-b= --orphan="] = "change git:branch/{}",
    ["-B="] = git.resetting_branch(1, "-B"),
    ["--pathspec-from-file="] = "read:use",
  },
  inspect = inspect,
}
