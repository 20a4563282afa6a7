local migrations = require "luahook.describe.migrations"

return {
  loads_project = true,
  names = "sequelize sequelize-cli",
  options = "--env= --config= --url=",
  inert = "--help",
  subcommands = {
    ["db:migrate:status"] = migrations.reads,
    ["db:create db:migrate db:seed db:seed:all"] = migrations.changes,
    ["db:drop db:migrate:undo* db:seed:undo*"] = migrations.destroys,
    ["init* migration:* model:* seed:*"] = migrations.runs,
  },
}
