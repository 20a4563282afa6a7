-- Looks for secrets in a tool's output, by their values and by their form. The host calls this in place of a
-- PostToolUse file that does not load, since that file may be a redactor.

---@param event table
---@return boolean has_secret
return function(event)
  local _, names = require("luahook.secrets.known").redact(event.tool_response)
  if names[1] then return true end
  local _, count = require("luahook.secrets").redact(event.tool_response)
  return count > 0
end
