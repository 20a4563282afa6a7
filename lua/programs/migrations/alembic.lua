local migrations = require "luahook.describe.migrations"

return {
  loads_project = true,
  options = "-c= -n= -x= --config= --name=",
  inert = "-h --help --sql",
  subcommands = {
    ["current history heads branches show check"] = migrations.reads,
    ["upgrade stamp"] = migrations.changes,
    downgrade = migrations.destroys,
    ["revision init merge edit"] = migrations.runs,
  },
}
