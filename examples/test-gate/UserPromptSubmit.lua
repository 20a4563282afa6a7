-- What the user changed between turns is not the agent's doing.
return function() require("test-gate").start_turn() end
