local git = require "luahook.describe.git"

return {
  syntax = "abbreviates negates",
  subcommands = {
    list = { options = "-v -z --porcelain --verbose --expire=", effects = "read git:worktrees" },
    add = {
      options = "-f -d -q --force --detach --checkout --lock --reason= --orphan --track --guess-remote --quiet",
      effects = "change git:worktrees",
      operands = { first = "write:create recursive", rest = "text" },
      when = { ["-b="] = "change git:branch/{}", ["-B="] = git.resetting_branch(2, "-B") },
    },
    remove = {
      effects = "change git:worktrees",
      operands = "delete:committed recursive",
      when = { ["-f --force"] = { rest = "delete:discard recursive" } },
    },
    move = {
      options = "-f --force",
      effects = "change git:worktrees",
      operands = { sources = "delete:move recursive", last = "write:create recursive into" },
    },
    ["prune lock unlock repair"] = {
      options = "-v --verbose --expire= --reason=",
      inert = "-n --dry-run",
      effects = "change git:worktrees",
      operands = "text",
    },
  },
}
