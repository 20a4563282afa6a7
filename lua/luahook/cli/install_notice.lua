-- The entry in a team's settings that tells a teammate without luahook what to install. The agent refuses their tool
-- calls and gives no hint, and luahook is not there to give one, so this entry is a line of shell.

local hook = require "luahook"
local tables = require "luahook.native.tables"

local MESSAGE <const> = "This project uses luahook for its hooks, and luahook is not on your PATH, so tool calls will "
  .. "be refused. Install luahook, from its package or with ./dev install in its source, and start a new session."

---@class luahook.cli.install_notice
local M = { EVENT = "SessionStart" }

local ANSWER <const> = {
  systemMessage = MESSAGE,
  hookSpecificOutput = { hookEventName = M.EVENT, additionalContext = "Tell the user: " .. MESSAGE },
}
local COMMAND <const> = "command -v luahook >/dev/null || echo " .. hook.shell.quote(hook.json.encode(ANSWER))

---@param client luahook.cli.Client
---@return table entry
function M.entry(client)
  local event = assert(tables.event(M.EVENT))
  local entry = client.entry { event = event, program = "luahook", arguments = {}, timeout = 10, async = false }
  entry.command, entry.args = COMMAND, nil
  return entry
end

---@param entry any
---@return boolean
function M.is_entry(entry) return type(entry) == "table" and entry.command == COMMAND end

return M
