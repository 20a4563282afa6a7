local migrations = require "luahook.describe.migrations"

---@param command luahook.Command
---@param call luahook.Inspection
local function inspect_reset(command, call)
  local is_for_tests = migrations.is_for_tests(command, "MIX_ENV")
  call:add(is_for_tests and migrations.changes.effects or migrations.destroys.effects)
end

---`mix do` runs several tasks, with a comma or a plus between them.
---@param _ luahook.Command
---@param call luahook.Inspection
local function inspect_do(_, call)
  for task in (table.concat(call.arguments, " ") .. ","):gmatch "%s*([^%s,+]+)[^,+]*[,+]" do
    call:run_words { "mix", task }
  end
end

return {
  loads_project = true,
  variables = "MIX_ENV",
  subcommands = {
    ["ecto.drop ecto.reset ecto.rollback"] = { syntax = "any-words", inspect = inspect_reset },
    ["ecto.create ecto.migrate ecto.setup ecto.load"] = migrations.changes,
    ["ecto.migrations"] = migrations.reads,
    ["do"] = { syntax = "any-words", effects = "run", inspect = inspect_do },
    test = { syntax = "any-words", effects = "run:test" },
    compile = { syntax = "any-words", effects = "run:build" },
    ["hex.publish"] = { syntax = "any-words", inert = "--dry-run", effects = "send:publish registry:hex" },
    ["*"] = migrations.runs,
  },
}
