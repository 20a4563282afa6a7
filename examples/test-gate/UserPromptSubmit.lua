-- What the user changed between turns is not the agent's doing.
local hook = require "luahook"

return function()
  if not hook.state.session.get "edited" then require("edits").reset() end
end
