-- The client lets no hook change what a failed call printed, so all that can be done is to say what got through.
local hook = require "luahook"

return function(event)
  local kind = hook.secrets.find(event.error)
  if not kind then return end
  return { systemMessage = ("A failed call showed the model a credential (%s). Consider replacing it."):format(kind) }
end
