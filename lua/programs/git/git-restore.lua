local git = require "luahook.describe.git"

---@param command luahook.Command
---@param call luahook.Inspection
local function inspect(command, call)
  local staged = command:flag("-S", "--staged")
  if staged then call:add "change git:index" end
  if not command:flag("-W", "--worktree") and command:flag("-S", "--staged", "--no-worktree") then return end
  local from_commit = staged or command:flag("-s", "--source")
  local fields = { from = from_commit and "commit" or "index", side = command:flag("--ours", "--theirs") or nil }
  for _, path in ipairs(call.arguments) do
    git.add_on_pathspec(command, call, "write:discard", path, fields)
  end
  if not call.arguments[1] and command:flag("-p", "--patch", "--pathspec-from-file") then
    call:add("write:discard partial {repository}", nil, fields)
  end
end

return {
  syntax = git.SYNTAX,
  inert = "-h --help",
  options = git.PATHS
    .. " -s= -S -W -p -m --source= --staged --worktree --patch --merge --ours --theirs --overlay --ignore-unmerged",
  when = { ["--pathspec-from-file="] = "read:use" },
  inspect = inspect,
}
