local migrations = require "luahook.describe.migrations"

return {
  names = "sqlx cargo-sqlx",
  options = "-D= --database-url=",
  inert = "-h --help --dry-run",
  subcommands = {
    prepare = migrations.runs,
    ["database db"] = { subcommands = { ["create setup"] = migrations.changes, ["reset drop"] = migrations.destroys } },
    ["migrate mig"] = {
      subcommands = {
        info = migrations.reads,
        run = migrations.changes,
        revert = migrations.destroys,
        add = migrations.runs,
      },
    },
  },
}
