local migrations = require "luahook.describe.migrations"

return {
  options = "-c= --config= --env=",
  inert = "-h --help --dry-run",
  subcommands = {
    schema = {
      subcommands = {
        ["inspect diff"] = migrations.reads,
        apply = migrations.destroys_with "--auto-approve",
        clean = migrations.destroys,
      },
    },
    migrate = {
      subcommands = {
        ["status validate lint"] = migrations.reads,
        ["apply set"] = migrations.changes,
        down = migrations.destroys,
        ["diff new hash"] = migrations.runs,
      },
    },
  },
}
