-- Gives the agent's shell the variables in luahook.json, and some that are worked out here.
-- `.env` is left alone on purpose: the agent can print whatever its shell holds.
local hook = require "luahook"

return function()
  local variables = { PROJECT_ROOT = hook.project }
  if hook.fs.stat ".venv/pyvenv.cfg" then variables.VIRTUAL_ENV = hook.path.resolve ".venv" end
  for name, value in pairs(hook.options.variables or {}) do
    variables[name] = type(value) == "boolean" and tostring(value) or value
  end

  for name, value in pairs(variables) do
    assert(hook.setenv(name, value))
  end
end
