local git = require "luahook.describe.git"

return {
  syntax = git.SYNTAX,
  options = "-v --verbose",
  effects = "read git:config",
  subcommands = {
    ["get-url"] = { options = "--push --all", effects = "read git:config", operands = "text" },
    show = { options = "-n", effects = "read network:git", operands = "text" },
    ["add rename remove rm set-url set-head set-branches"] = {
      options = "-f -a -d -t= -m= --tags --push --add --delete --auto --mirror?",
      effects = "change git:config",
      operands = "text",
    },
    ["update prune"] = {
      options = "-p --prune",
      inert = "-n --dry-run",
      effects = "read network:git, change git:refs",
      inspect = git.note_transport,
    },
  },
}
