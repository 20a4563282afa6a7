local git = require "luahook.describe.git"

return {
  names = "git-cherry-pick git-revert",
  syntax = git.SYNTAX,
  options = git.MERGING .. " -x -s -m= --mainline= --allow-empty --keep-redundant-commits --skip --abort --strategy=",
  effects = "change git:history, change git:work-tree",
  operands = "text",
}
