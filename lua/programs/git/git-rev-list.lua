local git = require "luahook.describe.git"

return {
  names = "git-rev-list git-cherry",
  options = git.REVISIONS .. " " .. git.FORMATS .. " -v --objects --quiet --no-*",
  effects = "read git:history",
  operands = "text",
}
