-- Ends the turn before the model is sent the output of a failed call that holds a credential.
local hook = require "luahook"

local REASON = "The turn was ended before the model saw a credential (%s). Use /rewind or /clear to keep it that way."

return function(event)
  for _, call in ipairs(event.tool_calls) do
    local kind = hook.state.session.get("redact " .. call.tool_use_id)
    if kind then return { continue = false, stopReason = REASON:format(kind) } end
  end
end
