local migrations = require "luahook.describe.migrations"

return {
  loads_project = true,
  options = "--env= --knexfile= --cwd=",
  inert = "-h --help",
  subcommands = {
    ["migrate:list migrate:status migrate:currentVersion"] = migrations.reads,
    ["migrate:latest migrate:up migrate:unlock seed:run"] = migrations.changes,
    ["migrate:rollback migrate:down"] = migrations.destroys,
    ["init migrate:make seed:make"] = migrations.runs,
  },
}
