local git = require "luahook.describe.git"

local SHOWING <const> = git.REVISIONS .. " " .. git.FORMATS .. " " .. git.SUMMARIES .. " --no-*"

return {
  options = SHOWING,
  effects = "read git:history",
  operands = "text",
  subcommands = {
    ["show list exists"] = { effects = "read git:history", operands = "text" },
    ["expire delete drop"] = {
      syntax = git.SYNTAX,
      options = "--all --expire= --expire-unreachable= --rewrite --updateref --stale-fix --verbose --single-worktree",
      inert = "-n --dry-run",
      effects = "destroy git:unreachable-commits",
      operands = "text",
    },
  },
}
