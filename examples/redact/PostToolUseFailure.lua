-- The client lets no hook change what a failed call printed. So this tells you, and notes the call for PostToolBatch.
local hook = require "luahook"

return function(event)
  local kind = hook.secrets.find(event.error)
  if not kind then return end
  hook.state.session.set("redact " .. (event.tool_use_id or ""), kind)
  return { systemMessage = ("A failed call printed a credential (%s). If the model sees it, replace it."):format(kind) }
end
