local git = require "luahook.describe.git"

local when = git.showing(false)
when["-L="] = "unknown:option"

return {
  names = "git-log git-whatchanged",
  options = table.concat({ git.REVISIONS, git.FORMATS, git.DIFFS, "--follow --full-diff --no-*" }, " "),
  effects = "read git:history",
  operands = "read:names if-path",
  when = when,
}
