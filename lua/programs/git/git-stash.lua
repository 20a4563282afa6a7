local git = require "luahook.describe.git"

local SAVING <const> = git.PATHS .. " -k -S -m= --keep-index --staged --message="

local saving_when = {
  ["-u --include-untracked"] = "change:stash git:untracked-files",
  ["-a --all"] = "change:stash git:untracked-files, change:stash git:ignored-files",
  ["-p --patch"] = { instead = "change git:work-tree" },
  ["--pathspec-from-file="] = { effects = "read:use", instead = "change git:work-tree" },
}

---@param command luahook.Command
---@param call luahook.Inspection
local function inspect_push(command, call)
  local saves_all = not call.arguments[1] and not command:flag("-k", "--keep-index", "-S", "--staged", "-p", "--patch")
  call:add(saves_all and "change:stash git:work-tree" or "change git:work-tree")
end

return {
  syntax = git.SYNTAX,
  options = SAVING,
  when = saving_when,
  inspect = inspect_push,
  subcommands = {
    push = { inspect = inspect_push },
    save = { effects = "change:stash git:work-tree", operands = "text" },
    list = { options = table.concat({ git.REVISIONS, git.FORMATS, git.SUMMARIES }, " "), effects = "read git:stash" },
    show = {
      options = table.concat({ git.DIFFS, git.SUMMARIES, git.PATCHES, "--include-untracked --only-untracked" }, " "),
      effects = "read git:stash",
      operands = "text",
    },
    ["pop apply branch"] = { options = "--index", effects = "change git:work-tree", operands = "text" },
    ["create store"] = { effects = "change git:stash", operands = "text" },
    drop = { effects = "destroy git:stash", operands = "text" },
    clear = { effects = "destroy git:stash" },
  },
}
