local check_options = require "luahook.describe.shell_options"

---@param command luahook.Command
---@param call luahook.Inspection
local function inspect(command, call)
  if not command.words[2] then call:add "read environment:*" end
  check_options(command, call)
  local first = call.arguments[1]
  if first and first:find "^%+" and not first:find "^%+[euxv]+$" then call:add("unknown:variable", first) end
end

return { role = "set", syntax = "succeeds options-first", options = "-e -u -x -v -E -C -o=", inspect = inspect }
