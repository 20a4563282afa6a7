-- Programs that change or remove their operands.

---@type luahook.guard.Topic
return { inspect = function(command, call) call:touch_all(command, "write", command.operands) end }
