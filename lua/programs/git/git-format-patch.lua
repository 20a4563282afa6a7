local git = require "luahook.describe.git"

return {
  options = git.REVISIONS:gsub("%-n=", "-n") .. " -N -s -k --cover-letter --signoff --root --subject-prefix= --base=",
  effects = "read git:history, write:create partial ./",
  operands = "text",
  when = {
    ["--stdout"] = { instead = "read git:history" },
    ["-o= --output-directory="] = { effects = "write:create partial", instead = "read git:history" },
  },
}
