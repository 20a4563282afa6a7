-- The command line of AdonisJS.
local migrations = require "luahook.describe.migrations"

return {
  loads_project = true,
  inert = "-h --help --dry-run",
  subcommands = {
    ["migration:fresh migration:refresh migration:reset migration:rollback db:wipe db:truncate"] = migrations.destroys,
    ["*"] = migrations.runs,
  },
}
