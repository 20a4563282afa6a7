local hook = require "luahook"
local notify = require "notify"

return function(event)
  local _, sequence = notify((hook.secrets.redact(event.message)))
  return { terminalSequence = sequence }
end
