local migrations = require "luahook.describe.migrations"

return {
  syntax = "single-dash",
  options = "-*",
  inert = "-h --help",
  subcommands = {
    ["info validate check"] = migrations.reads,
    ["migrate baseline repair"] = migrations.changes,
    ["clean undo"] = migrations.destroys,
  },
}
