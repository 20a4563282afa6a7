-- Runs git so that it takes no lock and starts no program that a repository names.

local programs = require "luahook.native.programs"

-- stylua: ignore
local GIT = {
  "git", "--no-pager", "--no-optional-locks",
  "-c", "core.fsmonitor=",
  "-c", "core.hooksPath=/dev/null",
  "-c", "core.quotePath=false",
  "-c", "diff.autoRefreshIndex=false",
}

---@class luahook.git.command
local M = {}

---@param root string
---@return table<string, string|false>
local function environment(root)
  local variables = { LUAHOOK_BLANK = "" }
  for name in pairs(programs.environment()) do
    if name:sub(1, 4) == "GIT_" then variables[name] = false end
  end
  -- A partial clone would fetch what it lacks, through a transport that its config chooses.
  variables.GIT_NO_LAZY_FETCH, variables.GIT_ALLOW_PROTOCOL = "1", ""
  -- Git would pass over a damaged repository and answer for one further up.
  variables.GIT_CEILING_DIRECTORIES = root:match "^(.+)/" or "/"
  return variables
end

---@param root string
---@param arguments string[]
---@param blanked? string Settings to make empty, each ended by a NUL.
---@return string? output
---@return string? problem
---@return integer? code
function M.run(root, arguments, blanked)
  local argv = { table.unpack(GIT) }
  argv[#argv + 1] = "--work-tree=" .. root -- `core.worktree` could name any folder
  for key in (blanked or ""):gmatch "[^\0]+" do
    argv[#argv + 1] = "--config-env=" .. key .. "=LUAHOOK_BLANK" -- unlike `-c`, it takes a name that holds `=`
  end
  table.move(arguments, 1, #arguments, #argv + 1, argv)
  local result, problem = programs.run(argv, { cwd = root, env = environment(root), max_output = 64 << 20 })
  if not result then return nil, problem end
  if result.ok and not result.truncated then return result.stdout end
  local cause = result.timed_out and "timeout"
    or result.truncated and "printed more than 64 MB"
    or result.stderr:match "fatal: [^\n]+"
    or result.stderr:match "[^\n]+"
    or "exited with status " .. result.code
  return nil, ("git %s: %s"):format(arguments[1], cause), result.code
end

---For commands that read the work tree, which git passes through the filters that its config names.
---@param root string
---@param arguments string[]
---@return string? output
---@return string? problem
function M.run_unfiltered(root, arguments)
  local NONE_FOUND <const> = 1
  local keys, problem, code = M.run(root, { "config", "-z", "--name-only", "--get-regexp", "^filter\\." })
  if not keys and code ~= NONE_FOUND then return nil, problem end
  local output
  output, problem = M.run(root, arguments, keys)
  return output, problem
end

return M
