-- Posts each finished tool call to $AUDIT_WEBHOOK, if that is set. This leaves the machine, so it holds no argument,
-- path or output. The URL is often a secret itself, so it reaches curl on stdin, where `ps` does not show it.
local hook = require "luahook"

---@param text string
---@return string
local function quoted(text) return '"' .. text:gsub('[\\"]', "\\%0"):gsub("%c", "") .. '"' end

return function(event)
  local url = os.getenv "AUDIT_WEBHOOK"
  if not url or url == "" then return end
  local body = hook.json.encode {
    version = 1,
    time = os.date "!%Y-%m-%dT%H:%M:%SZ",
    session = event.session_id,
    call = event.tool_use_id,
    tool = event.tool_name,
  }
  local config = { "url = " .. quoted(url), "data-raw = " .. quoted(body), 'header = "Content-Type: application/json"' }
  local curl = { "curl", "--disable", "--silent", "--fail", "--globoff", "--max-time", "8", "--config", "-" }
  local result = assert(hook.run(curl, { stdin = table.concat(config, "\n") }))
  assert(result.ok, "the webhook failed: curl exited with status " .. result.code)
end
