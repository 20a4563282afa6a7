-- Adds a JSON line for a tool call to a log outside the project, which only the user can read.
-- It records what was called on what: never a file's content, a heredoc, a URL's query or a tool's output.
local hook = require "luahook"

local LOG = hook.options.log or "~/.local/state/luahook/audit.jsonl"
local OUTCOMES = { PreToolUse = "requested", PostToolUse = "done", PostToolUseFailure = "failed" }

---@param input table
---@return string?
local function target_of(input)
  local target = input.command or input.file_path or input.notebook_path or input.path or input.url
  if type(target) ~= "string" then return nil end
  if target == input.url then target = target:match "[^?#]*" end
  return hook.clip(hook.secrets.redact(target):match "[^\n]*", 300)
end

return {
  on_error = "warn",
  run = function(event)
    local line = hook.json.encode {
      version = 1,
      time = os.date "!%Y-%m-%dT%H:%M:%SZ",
      project = hook.project,
      session = event.session_id,
      call = event.tool_use_id,
      tool = event.tool_name,
      target = target_of(event.tool_input),
      outcome = OUTCOMES[event.hook_event_name],
    }
    assert(hook.fs.append(LOG, line .. "\n", tonumber("600", 8)))
  end,
}
