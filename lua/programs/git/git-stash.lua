local git = require "luahook.describe.git"

local SAVING <const> = git.PATHS
  .. " -a -k -p -S -u -m= --all --keep-index --patch --staged --include-untracked --message="

---@param command luahook.Command
---@param call luahook.Inspection
local function inspect_save(command, call)
  if command:flag("-S", "--staged", "-p", "--patch", "--pathspec-from-file") then
    return call:add "change git:work-tree"
  end
  call:add "change:stash git:work-tree"
  if command:flag("-u", "--include-untracked", "-a", "--all") then call:add "change:stash git:untracked-files" end
  if command:flag("-a", "--all") then call:add "change:stash git:ignored-files" end
end

---@param command luahook.Command
---@param call luahook.Inspection
local function inspect_push(command, call)
  if call.arguments[1] then return call:add "change git:work-tree" end
  inspect_save(command, call)
end

return {
  syntax = git.SYNTAX,
  inert = "-h --help",
  options = SAVING,
  when = { ["--pathspec-from-file="] = "read:use" },
  inspect = inspect_push,
  subcommands = {
    push = { inspect = inspect_push },
    save = { inspect = inspect_save },
    list = { options = table.concat({ git.REVISIONS, git.FORMATS, git.SUMMARIES }, " "), effects = "read git:stash" },
    show = {
      options = table.concat({ git.DIFFS, git.SUMMARIES, git.PATCHES, "--include-untracked --only-untracked" }, " "),
      effects = "read git:stash",
      operands = "text",
    },
    ["pop apply branch"] = { options = "--index", effects = "change:unstash git:work-tree", operands = "text" },
    ["create store"] = { effects = "change git:stash", operands = "text" },
    drop = { effects = "destroy git:stash", operands = "text" },
    clear = { effects = "destroy git:stash" },
  },
}
