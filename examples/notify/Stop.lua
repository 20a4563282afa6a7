-- What the agent said is left out: notifications show on a locked screen.
local notify = require "notify"

return function() return notify "Finished" end
