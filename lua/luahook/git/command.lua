-- Runs git so that it takes no lock and starts no program that a repository names.

local files = require "luahook.native.files"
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
    -- `GIT_CONFIG_*` say where the user's own settings are, such as `safe.directory`.
    if name:find "^GIT_" and not name:find "^GIT_CONFIG_" then variables[name] = false end
  end
  -- A partial clone would fetch what it lacks, through a transport that its config chooses.
  variables.GIT_NO_LAZY_FETCH, variables.GIT_ALLOW_PROTOCOL = "1", ""
  -- Git would pass over a damaged repository and answer for one further up.
  variables.GIT_CEILING_DIRECTORIES = root:match "^(.+)/" or "/"
  return variables
end

---@param root string
---@param arguments string[]
---@param blanked? string[] Settings to make empty.
---@param stdin? string
---@return string? output
---@return string? problem
---@return integer? code
function M.run(root, arguments, blanked, stdin)
  local argv = { table.unpack(GIT) }
  argv[#argv + 1] = "--work-tree=" .. root -- `core.worktree` could name any folder
  for _, key in ipairs(blanked or {}) do
    argv[#argv + 1] = "--config-env=" .. key .. "=LUAHOOK_BLANK" -- unlike `-c`, it takes a name that holds `=`
  end
  table.move(arguments, 1, #arguments, #argv + 1, argv)
  local options = { cwd = root, env = environment(root), stdin = stdin, max_output = 64 << 20 }
  local result, problem = programs.run(argv, options)
  if not result then return nil, problem end
  if result.ok and not result.truncated then return result.stdout end
  local cause = result.timed_out and "timeout"
    or result.truncated and "printed more than 64 MB"
    or result.stderr:match "fatal: [^\n]+"
    or result.stderr:match "[^\n]+"
    or "exited with status " .. result.code
  return nil, ("git %s: %s"):format(arguments[1], cause), result.code
end

local FALSE = { ["false"] = true, no = true, off = true, ["0"] = true, [""] = true }

---A linked work tree shares the settings of its repository, but is never bare.
---@param root string
---@return boolean
local function is_linked(root)
  local repository = files.repository(root)
  return repository ~= nil and files.stat(repository.git .. "/commondir") ~= nil
end

---What must be blanked for a command that reads the work tree, which git passes through the filters in its config.
---@param root string
---@param name string The command's.
---@param may_be_bare? boolean The command only compares commits.
---@return string[]? settings
---@return string? problem
function M.filters(root, name, may_be_bare)
  local NONE_FOUND <const> = 1
  local settings, problem, code = M.run(root, { "config", "-z", "--get-regexp", [[^filter\.|^core\.bare$]] })
  if not settings and code ~= NONE_FOUND then return nil, problem end
  local filters, bare = {}, false
  for setting in (settings or ""):gmatch "[^\0]+" do
    local key = setting:match "^[^\n]*"
    if key == "core.bare" then
      bare = not FALSE[setting:lower():match "\n(.*)"]
    else
      filters[#filters + 1] = key
    end
  end
  -- Given `--work-tree`, git would take the folder around a bare repository for a checkout.
  if bare and not may_be_bare and not is_linked(root) then
    return nil, ("git %s: the repository is bare, so it has no work tree"):format(name)
  end
  return filters
end

---@param root string
---@param arguments string[]
---@return string? output
---@return string? problem
function M.run_unfiltered(root, arguments)
  local filters, problem = M.filters(root, arguments[1])
  if not filters then return nil, problem end
  local output
  output, problem = M.run(root, arguments, filters)
  return output, problem
end

return M
