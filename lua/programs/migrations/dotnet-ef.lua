local migrations = require "luahook.describe.migrations"

---Migration 0 is the empty database.
---@param _ luahook.Command
---@param call luahook.Inspection
local function inspect_update(_, call)
  call:add(call.arguments[1] == "0" and migrations.destroys.effects or migrations.changes.effects)
end

return {
  loads_project = true,
  options = "-c= -p= -s= --connection= --context= --project= --startup-project=",
  inert = "-h --help --dry-run",
  subcommands = {
    database = {
      subcommands = { drop = migrations.destroys, update = { syntax = "any-words", inspect = inspect_update } },
    },
    ["migrations dbcontext"] = migrations.runs,
  },
}
