-- Tells whether Claude Code runs a script by itself as well. That happens in a worktree whose branch is older than
-- `luahook import`: the session reads that branch's settings, and runs the main checkout's handlers.

local as_table = require("luahook.lists").as_table
local files = require "luahook.native.files"
local hook = require "luahook"

local LARGEST_SETTINGS <const> = 4 << 20

---@param script luahook.Script
---@param entry table
---@return boolean
local function is_same_program(script, entry)
  if entry["if"] ~= script.only_if then return false end
  if script.shell then return entry.command == script.shell and entry.args == nil end
  local argv = { entry.command, table.unpack(as_table(entry.args)) }
  return hook.json.encode(argv) == hook.json.encode { table.unpack(script) }
end

---@param matcher any
---@return any
local function without_wildcard(matcher) return matcher ~= "" and matcher ~= "*" and matcher or nil end

---@param script luahook.Script
---@param event_name string
---@return boolean
return function(script, event_name)
  local start = os.getenv "CLAUDE_PROJECT_DIR"
  local repository = start and files.repository(start)
  if not repository or repository.root == repository.main then return false end
  if not hook.path.inside(repository.main, hook.path.real(hook.scripts)) then return false end
  local text = files.read(start .. "/.claude/settings.json", LARGEST_SETTINGS)
  local events = as_table(as_table(hook.json.decode(text or "")).hooks)
  for _, group in ipairs(as_table(events[event_name])) do
    local has_same_matcher = without_wildcard(as_table(group).matcher) == without_wildcard(script.matcher)
    for _, entry in ipairs(has_same_matcher and as_table(as_table(group).hooks) or {}) do
      if is_same_program(script, as_table(entry)) then return true end
    end
  end
  return false
end
