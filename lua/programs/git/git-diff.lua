local git = require "luahook.describe.git"

local when = git.showing(true)
when["--no-index"] = { recursive = true }

return {
  names = "git-diff git-diff-files git-diff-index git-diff-tree git-range-diff",
  options = table.concat(
    { git.DIFFS, git.FORMATS, "--cached --staged --merge-base --root --ours --theirs --no-*" },
    " "
  ),
  effects = "read git:changes",
  operands = "read if-path",
  when = when,
}
