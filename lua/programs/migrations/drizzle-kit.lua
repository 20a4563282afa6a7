local migrations = require "luahook.describe.migrations"

return {
  loads_project = true,
  options = "--config=",
  inert = "-h --help",
  subcommands = {
    check = migrations.reads,
    migrate = migrations.changes,
    ["generate* pull introspect* studio up export drop"] = migrations.runs,
    ["push push:*"] = migrations.destroys_with "--force",
  },
}
