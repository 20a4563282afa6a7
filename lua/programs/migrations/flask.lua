local migrations = require "luahook.describe.migrations"

return {
  loads_project = true,
  options = "-A= -e= --app= --debug --env-file=",
  inert = "--help --sql",
  variables = "FLASK_APP FLASK_DEBUG",
  subcommands = {
    ["run shell routes"] = migrations.runs,
    db = {
      subcommands = {
        ["current history heads branches show check"] = migrations.reads,
        ["upgrade stamp"] = migrations.changes,
        downgrade = migrations.destroys,
        ["migrate revision init merge"] = migrations.runs,
      },
    },
  },
}
