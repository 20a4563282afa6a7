local migrations = require "luahook.describe.migrations"

return {
  options = "--database-url=",
  inert = "-h --help",
  subcommands = {
    ["print-schema"] = migrations.reads,
    setup = migrations.changes,
    database = { subcommands = { setup = migrations.changes, ["reset drop"] = migrations.destroys } },
    migration = {
      subcommands = {
        ["list pending"] = migrations.reads,
        run = migrations.changes,
        ["revert redo"] = migrations.destroys,
        generate = migrations.runs,
      },
    },
  },
}
