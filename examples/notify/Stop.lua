-- What the agent said is left out: notifications show on a locked screen.
local hook = require "luahook"
local notify = require "notify"

return function()
  local means, sequence = notify "Finished"
  return { terminalSequence = sequence, systemMessage = hook.once(("notify reaches you through %s."):format(means)) }
end
