local words = require "luahook.describe.words"

---dcfldd has more operands, some of which name files or commands.
local SETTINGS <const> = "bs cbs conv count ibs iflag obs oflag seek skip iseek oseek status hash pattern textpattern"

---@param _ luahook.Command
---@param call luahook.Inspection
local function inspect(_, call)
  local input, has_output = nil, false
  for _, operand in ipairs(call.arguments) do
    local name, value = operand:match "^(%a+)=(.*)"
    if name == "if" then
      input = value
    elseif name == "of" then
      has_output = true
      call:add("write:raw", value)
    elseif name and name:find "log$" then
      call:add("write:replace", value)
    elseif not words.among(name, SETTINGS) then
      call:unknown("is an operand that is not described", operand)
    end
  end
  if input then call:add(has_output and "read:copy" or "read", input) end
end

return { names = "dd gdd dcfldd", inspect = inspect }
