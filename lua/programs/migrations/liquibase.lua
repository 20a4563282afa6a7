local migrations = require "luahook.describe.migrations"

return {
  loads_project = true,
  options = "--*",
  inert = "-h --help",
  subcommands = {
    ["status history validate diff snapshot"] = migrations.reads,
    ["update update-count update-to-tag tag changelog-sync"] = migrations.changes,
    ["drop-all dropAll"] = migrations.destroys,
    ["rollback*"] = {
      syntax = "any-words",
      inspect = function(command, call)
        local only_prints = table.concat(command.operands, " "):lower():find "^rollback%S*sql"
        call:add(only_prints and migrations.reads.effects or migrations.destroys.effects)
      end,
    },
  },
}
