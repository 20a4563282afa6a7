local migrations = require "luahook.describe.migrations"

local words = require "luahook.describe.words"

---These load a schema or fixtures over what is there, or take migrations back.
local DESTRUCTIVE <const> = [[db:drop db:reset db:purge db:truncate_all db:rollback db:migrate:reset db:migrate:down
  db:migrate:redo db:schema:load db:structure:load db:seed:replant db:fixtures:load db:setup]]

---@param task string It may end in the name of one database, as `db:drop:primary` does.
---@return boolean
local function is_destructive(task)
  return words.among(task, DESTRUCTIVE) or words.among(task:match "^(.*):" or "", DESTRUCTIVE)
end

---@param command luahook.Command
---@param call luahook.Inspection
local function inspect_tasks(command, call)
  local is_for_tests = migrations.is_for_tests(command, "RAILS_ENV")
  for _, task in ipairs(call.arguments) do
    if is_destructive(task) and (not is_for_tests or task:find ":all$") then
      return call:add(migrations.destroys.effects)
    end
  end
  call:add((call.arguments[1] or ""):find "^db:" and migrations.changes.effects or "run")
end

return {
  loads_project = true,
  syntax = "any-words",
  inert = "-h --help",
  variables = "RAILS_ENV RACK_ENV",
  inspect = inspect_tasks,
  subcommands = {
    ["test test:* t"] = { syntax = "any-words", effects = "run:test" },
    ["generate g destroy d new server s console c"] = migrations.runs,
    ["runner r"] = migrations.runs_code "ruby",
  },
}
