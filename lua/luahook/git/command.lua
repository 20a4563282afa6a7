-- Runs git so that it takes no lock and starts no program that a repository names.

local programs = require "luahook.native.programs"

local SAFE_SETTINGS = {
  ["core.fsmonitor"] = "",
  ["core.hooksPath"] = "/dev/null",
  ["diff.autoRefreshIndex"] = "false",
}

---@class luahook.git.command
local M = {}

---@param settings table<string, string>
---@return table<string, string|false>
local function environment(settings)
  local variables = {}
  for name in pairs(programs.environment()) do
    if name:sub(1, 4) == "GIT_" then variables[name] = false end
  end
  -- A partial clone would fetch what it lacks, through a transport that its config chooses.
  variables.GIT_NO_LAZY_FETCH, variables.GIT_ALLOW_PROTOCOL = "1", ""
  -- Unlike `-c`, these take a setting whose name holds `=`.
  local count = 0
  for _, group in ipairs { SAFE_SETTINGS, settings } do
    for key, value in pairs(group) do
      variables["GIT_CONFIG_KEY_" .. count], variables["GIT_CONFIG_VALUE_" .. count] = key, value
      count = count + 1
    end
  end
  variables.GIT_CONFIG_COUNT = tostring(count)
  return variables
end

---@param folder string
---@param arguments string[]
---@param settings? table<string, string>
---@return string? output
---@return string? problem
---@return integer? code
function M.run(folder, arguments, settings)
  local argv = table.move(arguments, 1, #arguments, 4, { "git", "--no-pager", "--no-optional-locks" })
  local result, problem = programs.run(argv, { cwd = folder, env = environment(settings or {}), max_output = 64 << 20 })
  if not result then return nil, problem end
  if result.ok and not result.truncated then return result.stdout end
  local cause = result.timed_out and "timeout"
    or result.truncated and "printed more than 64 MB"
    or result.stderr:match "[^\n]+"
    or "exited with status " .. result.code
  return nil, ("git %s: %s"):format(arguments[1], cause), result.code
end

---For commands that read the work tree, which git passes through the filters that its config names.
---@param folder string
---@param arguments string[]
---@return string? output
---@return string? problem
function M.run_unfiltered(folder, arguments)
  local NONE_FOUND <const> = 1
  local keys, problem, code = M.run(folder, { "config", "-z", "--name-only", "--get-regexp", "^filter\\." })
  if not keys and code ~= NONE_FOUND then return nil, problem end
  local settings = {}
  for key in (keys or ""):gmatch "[^\0]+" do
    settings[key] = key:find "%.required$" and "false" or ""
  end
  local output
  output, problem = M.run(folder, arguments, settings)
  return output, problem
end

return M
