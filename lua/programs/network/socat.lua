-- Each of its two addresses may as well be a file or a command, as in CREATE:out or EXEC:sh.
---@param _ luahook.Command
---@param call luahook.Inspection
local function inspect(_, call)
  for _, address in ipairs(call.arguments) do
    local kind, target = address:match "^(%a[%w-]*):([^,]*)"
    kind = (kind or address):upper()
    if kind == "EXEC" or kind == "SYSTEM" or kind == "SHELL" then
      call:add "run:text"
      if target then call:run_shell(target) end
    elseif kind:find "^TCP" or kind:find "^UDP" or kind:find "^OPENSSL" then
      call:add "read network:*, send network:*"
    elseif target and (kind == "OPEN" or kind == "GOPEN" or kind == "FILE" or kind:find "^CREAT") then
      call:add("read, write", target)
    elseif kind ~= "-" and not kind:find "^STD%a+$" then
      call:unknown("may be a file that is read or written", address)
    end
  end
end

return { options = "-d -u -U -v -x -4 -6 -t= -T=", inspect = inspect }
