-- Programs that show what is in their operands, or pass it on.

---@type luahook.guard.Topic
return { inspect = function(command, call) call:touch_all(command, "read", command.operands) end }
