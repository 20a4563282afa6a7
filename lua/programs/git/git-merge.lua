local git = require "luahook.describe.git"

return {
  syntax = git.SYNTAX,
  options = git.MERGING .. " -s= -m= --strategy= --message= --into-name=",
  effects = "change git:history, change git:work-tree",
  operands = "text",
  when = {
    ["-F= --file="] = "read:copy",
    ["--no-verify"] = "change:skip git:hooks",
    ["--abort"] = "destroy git:conflict-resolutions",
  },
}
