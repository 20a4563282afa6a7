-- For the commands that print every variable when they are given none.

---@param command luahook.Command
---@param call luahook.Inspection
return function(command, call)
  if not call.arguments[1] and not command:flag("-f", "-F") then call:add "read environment:*" end
end
