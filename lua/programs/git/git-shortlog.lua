local git = require "luahook.describe.git"

return {
  options = git.REVISIONS:gsub("%-n=", "-n"):gsub("%-%-committer=", "--committer?")
    .. " "
    .. git.FORMATS
    .. " -s -e --summary --numbered --email --no-*",
  effects = "read git:history",
  operands = "text",
}
