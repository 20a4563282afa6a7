-- hook.toolchain: finds the commands with which a project formats, lints and tests itself. It only reads the project's
-- files, and leaves it to the caller to run what it has found.

local by_products = require "luahook.by_products"
local hook = require "luahook"

---@class luahook.Tool
---@field name string For a person, such as "ruff check" or "pnpm run test".
---@field argv string[]? Nil if the project uses this tool and it is not installed.
---@field cwd string Where to run it.
---@field filter true? It takes the file's text on stdin, and prints the formatted text.

---Finds the commands with which the project formats, lints and tests itself.
---@class luahook.toolchain
local M = {}

---Whether a path is part of the project's own work: inside it, and neither git's, a dependency nor a by-product.
---@param path string
---@return boolean
function M.is_source(path)
  local below = hook.path.inside(hook.path.real(hook.project), hook.path.real(path))
  if not below or ("/" .. below .. "/"):find("/.git/", 1, true) then return false end
  return not by_products.holds(below) and not by_products.is_file(below:match "[^/]*$")
end

---The formatter that the project has chosen for a file.
---@param path string
---@return luahook.Tool?
function M.formatter(path) return require "luahook.toolchain.checks"("format", hook.path.real(path)) end

---The linter that the project has chosen for a file.
---@param path string
---@return luahook.Tool?
function M.linter(path) return require "luahook.toolchain.checks"("lint", hook.path.real(path)) end

---The test command of the nearest folder that has one, from `path` up to the project.
---@param path? string A file or a folder. Default: the project.
---@return luahook.Tool?
function M.tests(path) return require "luahook.toolchain.tests"(hook.path.real(path or hook.project)) end

---Each test command that covers one of these paths, once.
---@param paths string[]
---@return luahook.Tool[]
function M.tests_for(paths)
  local found, seen = {}, {}
  for _, path in ipairs(paths) do
    local tool = M.tests(path)
    if tool and not seen[tool.cwd] then
      found[#found + 1], seen[tool.cwd] = tool, true
    end
  end
  return found
end

---Far more is redacted than is kept, so that no secret is cut in two before it is recognised.
---@param text string
---@param bytes integer
---@return string
local function end_of(text, bytes) return hook.secrets.redact_known(text:sub(-10 * bytes)):sub(-bytes) end

---Runs a tool with `CI=true`, so that it neither watches nor asks, and gives it most of the time that is left.
---@param tool luahook.Tool
---@param path? string The file, for a formatter that is a filter.
---@return "passed"|"failed"|"timeout"|"missing" outcome
---@return string output The end of what it printed, without the project's secrets, or why it could not start.
function M.run(tool, path)
  local before = tool.filter and path and hook.fs.read(path) or nil
  local options = { cwd = tool.cwd, stdin = before, timeout = hook.remaining() * 0.9 }
  options.env = { CI = "true", NO_COLOR = "1" }
  if not tool.argv then return "missing", tool.name .. ": not installed" end
  local result, problem = hook.run(tool.argv, options)
  if not result then return "missing", tostring(problem) end
  if result.timed_out then return "timeout", "" end
  local output = end_of(result.stdout, 3000) .. end_of(result.stderr, 2000)
  if not result.ok then return "failed", output end

  local is_formatted = before and not result.truncated and result.stdout ~= "" and result.stdout ~= before
  if path and is_formatted and hook.fs.read(path) == before then assert(hook.fs.write(path, result.stdout)) end
  return "passed", output
end

return M
