local migrations = require "luahook.describe.migrations"

return {
  loads_project = true,
  syntax = "single-dash",
  options = "-*",
  inert = "-h --help",
  subcommands = {
    ["info validate check"] = migrations.reads,
    ["migrate baseline repair"] = migrations.changes,
    ["clean undo"] = migrations.destroys,
  },
}
