-- Made-up secrets, and a project that runs the starter scripts.
local support = require "spec.support"
local testing = require "luahook.testing"

local M = { KEY = "q7Zr2LxV9mKd4TfW8bNc3HsJ", OTHER = "Yp5Gw1RkD6vXn0QzB4tMh8Cj" }

-- Only the named starters run, such as "PostToolUse/secrets.lua".
function M.project(starters, files)
  local scripts = {}
  for _, name in ipairs(starters) do
    scripts[name] = support.read(support.root .. "/scripts/" .. name)
  end
  return support.hooks(scripts, files)
end

-- What the model gets of a command's output.
function M.shown(project, stdout, command)
  local result = project:run(testing.bash(command or "make", stdout))
  assert(not result.message, result.message)
  return result.output and result.output.stdout or stdout
end

return M
