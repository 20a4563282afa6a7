local migrations = require "luahook.describe.migrations"

---@param command luahook.Command
---@param call luahook.Inspection
local function inspect_migrate(command, call)
  -- With --fake, only the record of what has been applied changes.
  local empties = call.arguments[2] == "zero" and not command:flag "--fake"
  call:add(empties and migrations.destroys.effects or migrations.changes.effects)
end

return {
  loads_project = true,
  names = "django-admin manage.py",
  options = "-v= --database= --settings= --verbosity=",
  inert = "-h --help",
  variables = "DJANGO_SETTINGS_MODULE",
  subcommands = {
    migrate = { syntax = "any-words", inert = "--check --plan", inspect = inspect_migrate },
    ["flush reset_db reset_schema drop_test_database"] = migrations.destroys,
    ["showmigrations sqlmigrate sqlflush inspectdb"] = migrations.reads,
    loaddata = migrations.changes,
    test = { syntax = "any-words", effects = "run:test" },
    check = { syntax = "any-words", effects = "run:lint" },
    ["shell shell_plus"] = migrations.runs_code("python", "-c= --command="),
    ["*"] = migrations.runs,
  },
}
