-- Approves the calls whose every effect is known and permitted, so that the user is not asked. The handler says `allow`
-- or nothing. docs/approval.md has the rules.
local hook = require "luahook"

local LEVELS <const> = { read = true, develop = true }

---Other tools have no effects and still need the user, as a question or a plan does.
local TOOLS <const> = "Bash|Read|Grep|Glob|list_directory|Write|Edit|MultiEdit|NotebookEdit"

---@class luahook.ApprovalOptions
---@field level "read"|"develop"
---@field readable string[]? Further folders that may be read. `~` is the home folder.
---@field commands string[]? Further commands to approve. A last word of `*` stands for any paths that may be read.

---@class luahook.approve
local M = {}

---@param name any
---@param value any
local function check_list(name, value)
  if name ~= "readable" and name ~= "commands" then
    error(("`%s` is not an option of approve.handler, which takes commands, level and readable"):format(name), 0)
  end
  local problem = ("`%s` must be a list of strings that are not empty"):format(name)
  if type(value) ~= "table" then error(problem, 0) end
  for key, item in pairs(value) do
    if type(key) ~= "number" or type(item) ~= "string" or not item:find "[^%s*]" then error(problem, 0) end
  end
end

---@param options any
local function check(options)
  if type(options) ~= "table" or options.level == nil then
    error('approve.handler needs a `level`, which is "read" or "develop"', 0)
  end
  if not LEVELS[options.level] then
    error(('the `level` of approval must be "read" or "develop", not "%s"'):format(options.level), 0)
  end
  for name, value in pairs(options) do
    if name ~= "level" then check_list(name, value) end
  end
end

---Claude Code applies deny and ask rules after PreToolUse, but an `allow` on PermissionRequest would answer
---the question of an ask rule. Codex takes an `allow` only there.
---@param event table
---@return boolean
local function may_approve_on(event)
  local is_request = event.hook_event_name == "PermissionRequest"
  return is_request == (event.client == "codex")
end

---@param event table
---@param options luahook.ApprovalOptions
---@return table? reply
local function run(event, options)
  if not may_approve_on(event) then return nil end
  if event.client == "codex" then
    if not require("luahook.approve.codex").may_approve(event) then return nil end
    -- Codex does not say whether an approval lets the call out of its sandbox, so the project's code gets none.
    options = { level = "read", readable = options.readable, commands = options.commands }
  end
  local effects = hook.effects()
  if not effects[1] and event.tool_name ~= "Bash" then return nil end
  for _, objection in ipairs(require "luahook.approve.judge"(effects, options)) do
    require("luahook.native.approval").leave(objection.position, objection.reason)
  end
  return { allow = true }
end

---@param options luahook.ApprovalOptions
---@return table handler
function M.handler(options)
  check(options)
  -- A failure here approves nothing, so it need not stop the call.
  return { matcher = TOOLS, on_error = "warn", run = function(event) return run(event, options) end }
end

return M
