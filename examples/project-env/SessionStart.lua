-- Gives the agent's shell the variables in luahook.json, and some that are worked out here.
-- It reads only the .env files that you name in `env_files`, since the agent can print whatever its shell holds.
local hook = require "luahook"

return function()
  local variables, problems = { PROJECT_ROOT = hook.project }, {}
  if hook.fs.stat ".venv/pyvenv.cfg" then variables.VIRTUAL_ENV = hook.path.resolve ".venv" end

  local env_files = hook.options.env_files or {}
  for _, path in ipairs(type(env_files) == "string" and { env_files } or env_files) do
    local found, problem = hook.dotenv.read(path)
    if problem and hook.fs.stat(path) then problems[#problems + 1] = "project-env passed over " .. problem end
    for name, value in pairs(found or {}) do
      if name:find "^[%a_][%w_]*$" then variables[name] = value end -- a shell has no name such as `app.port`
    end
  end
  for name, value in pairs(hook.options.variables or {}) do
    variables[name] = type(value) == "boolean" and tostring(value) or value
  end

  for name, value in pairs(variables) do
    assert(hook.setenv(name, value))
  end
  return { systemMessage = problems[1] and table.concat(problems, "\n") }
end
