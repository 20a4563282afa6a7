---@param _ luahook.Command
---@param call luahook.Inspection
local function inspect(_, call)
  local input, output
  for _, operand in ipairs(call.arguments) do
    local name, value = operand:match "^(%a+)=(.*)"
    if name == "if" then input = value end
    if name == "of" then output = value end
    if not name then call:unknown("is an operand that is not described", operand) end
  end
  if input then call:add(output and "read:copy" or "read", input) end
  if output then call:add("write:raw", output) end
end

return { names = "dd gdd dcfldd", inspect = inspect }
