-- Symfony's bin/console, with Doctrine's commands.
local migrations = require "luahook.describe.migrations"

return {
  loads_project = true,
  options = "-n -q -v -e= --env= --no-interaction",
  inert = "-h --help --dry-run --dump-sql",
  subcommands = {
    ["doctrine:database:drop doctrine:schema:drop d:d:d"] = migrations.destroys,
    ["doctrine:fixtures:load d:f:l"] = {
      syntax = "any-words",
      effects = migrations.destroys.effects,
      when = { ["--append"] = { instead = migrations.changes.effects } },
    },
    ["doctrine:migrations:execute"] = migrations.destroys_with "--down",
    ["*"] = migrations.runs,
  },
}
