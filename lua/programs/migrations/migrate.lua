local migrations = require "luahook.describe.migrations"

return {
  syntax = "single-dash",
  options = "-database= -path= -source= -verbose",
  inert = "-help --help",
  subcommands = {
    version = migrations.reads,
    ["up goto force"] = migrations.changes,
    ["down drop"] = migrations.destroys,
    create = migrations.runs,
  },
}
