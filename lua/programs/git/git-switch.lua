local git = require "luahook.describe.git"

return {
  syntax = "abbreviates negates",
  inert = "-h --help",
  options = [[-d -m -q -t --detach --guess --merge --conflict= --quiet --progress --track? --ignore-other-worktrees
    --recurse-submodules]],
  effects = "change git:work-tree",
  operands = "text",
  when = {
    ["-c= --create= --orphan="] = "change git:branch/{}",
    ["-C= --force-create="] = git.resetting_branch(1, "-C", "--force-create"),
    ["-f --force --discard-changes"] = "write:discard partial {repository}",
  },
}
