local git = require "luahook.describe.git"

return {
  names = "git-rev-list git-shortlog git-cherry",
  options = git.REVISIONS
    .. " "
    .. git.FORMATS
    .. " -s -e -v -sn --summary --numbered --email --objects --quiet --no-*",
  effects = "read git:history",
  operands = "text",
}
