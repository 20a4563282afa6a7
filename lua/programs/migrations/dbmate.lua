local migrations = require "luahook.describe.migrations"

return {
  options = "-d= -e= -u= --env= --migrations-dir= --no-dump-schema --url= --wait",
  inert = "-h --help",
  subcommands = {
    ["status wait"] = migrations.reads,
    ["up create migrate load"] = migrations.changes,
    ["drop down rollback"] = migrations.destroys,
    ["new dump"] = migrations.runs,
  },
}
