local migrations = require "luahook.describe.migrations"

return {
  options = "--config=",
  inert = "-h --help",
  subcommands = {
    check = migrations.reads,
    migrate = migrations.changes,
    ["generate* pull introspect* studio up export drop"] = migrations.runs,
    ["push push:*"] = migrations.destroys_with "--force",
  },
}
