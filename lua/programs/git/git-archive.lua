local git = require "luahook.describe.git"

return {
  options = "-v -l -NUM --verbose --list --format= --prefix=",
  effects = "read git:history",
  operands = { first = "text", rest = "read:copy" },
  when = {
    ["-o= --output="] = "write:replace",
    ["--remote="] = { effects = "read network:git", inspect = git.note_transport },
  },
}
