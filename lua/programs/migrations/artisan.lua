local migrations = require "luahook.describe.migrations"

return {
  loads_project = true,
  options = "-n -q -v --env= --no-interaction",
  inert = "-h --help --pretend",
  subcommands = {
    ["migrate:status db:show db:table"] = migrations.reads,
    ["migrate db:seed"] = migrations.changes,
    ["migrate:fresh migrate:refresh migrate:reset migrate:rollback db:wipe"] = migrations.destroys,
    tinker = migrations.runs_code("php", "--execute="),
    ["*"] = migrations.runs,
    test = { syntax = "any-words", effects = "run:test" },
  },
}
