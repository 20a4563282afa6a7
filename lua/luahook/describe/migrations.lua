-- Describes a tool that migrates a database. Each of them runs the project's own code or configuration. Going back a
-- step destroys, as a reset does, because it drops what that step made.

---@class luahook.describe.migrations
local migrations = {}

local RUNS <const> = "run database:migrations"

migrations.reads = { syntax = "any-words", effects = RUNS .. ", read database:schema" }
migrations.changes = { syntax = "any-words", effects = RUNS .. ", change database:schema" }
migrations.destroys = { syntax = "any-words", effects = RUNS .. ", destroy database:*" }

---For what has nothing to do with the database, such as writing a new migration.
migrations.runs = { syntax = "any-words", effects = "run" }

---A change that destroys when one of the options is given.
---@param options string
---@return table subcommand
function migrations.destroys_with(options)
  return {
    syntax = "any-words",
    effects = migrations.changes.effects,
    when = { [options] = { instead = migrations.destroys.effects } },
  }
end

---A subcommand that runs code with the project loaded, as `rails runner` does.
---@param language string
---@param options string? Those whose value is the code. Without any, it is the first operand.
---@return table subcommand
function migrations.runs_code(language, options)
  ---@param command luahook.Command
  ---@param call luahook.Inspection
  local function inspect(command, call)
    local code = call.arguments[1]
    for option in (options or ""):gmatch "([^%s=]+)=" do
      code = command:value(option) or code
    end
    code = code or command.input
    if code then require "luahook.describe.code"(call, code, language) end
  end
  return { syntax = "any-words", options = options, effects = "run", inspect = inspect }
end

---Whether the command or one that leads to it sets a variable to `test`. The tests' database is made anew at each run.
---@param command luahook.Command?
---@param variable string
---@return boolean
function migrations.is_for_tests(command, variable)
  while command do
    for _, word in ipairs(command.words) do
      if word:find("^" .. variable .. "=") then return word == variable .. "=test" end
    end
    local value = command.assignments[variable] or command:variable(variable)
    if value then return value == "test" end
    command = command.parent
  end
  return false
end

return migrations
