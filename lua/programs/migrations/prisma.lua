local migrations = require "luahook.describe.migrations"

---@param command luahook.Command
---@param call luahook.Inspection
local function inspect_execute(command, call)
  local session = require("luahook.describe.database").session(command, call, { name = "sql", dollar_quotes = true })
  session:run_all({}, command:values "--file")
end

return {
  loads_project = true,
  options = "--config= --schema=",
  inert = "-h --help",
  subcommands = {
    migrate = {
      subcommands = {
        status = migrations.reads,
        -- It empties the database that it is given for a shadow.
        diff = {
          syntax = "any-words",
          effects = migrations.reads.effects,
          when = { ["--shadow-database-url="] = "destroy database:shadow" },
        },
        ["dev deploy resolve"] = migrations.changes,
        reset = migrations.destroys,
      },
    },
    db = {
      subcommands = {
        push = migrations.destroys_with "--force-reset --accept-data-loss",
        ["pull seed"] = migrations.runs,
        execute = {
          options = "--file= --stdin --url=",
          effects = "run database:migrations",
          inspect = inspect_execute,
        },
      },
    },
    generate = { syntax = "any-words", effects = "run:build" },
    ["init format validate studio version"] = migrations.runs,
  },
}
