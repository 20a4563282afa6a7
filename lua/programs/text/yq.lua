local inspect_program = require "luahook.describe.jq"

local SUBCOMMANDS <const> = { e = true, ea = true, eval = true, ["eval-all"] = true }

---@param command luahook.Command
---@param call luahook.Inspection
local function inspect(command, call)
  local first = SUBCOMMANDS[call.arguments[1]] and 2 or 1
  local program = call.arguments[first]
  if not program then return end
  inspect_program(call, program)
  if program:find "load" or program:find "eval" or program:find "envsubst" or program:find "system" then
    call:unknown("may read other files", program)
  end
  call:add("read if-path", program) -- One of the two programs of this name takes a lone operand for a file.
  for index = first + 1, #call.arguments do
    call:add(command:flag("-i", "--inplace", "--in-place") and "write" or "read", call.arguments[index])
  end
end

return {
  options = [[-c -C -e -i -j -M -n -N -P -r -y -Y -I= -o= -p= --colors --exit-status --inplace --in-place
    --no-colors --null-input --no-doc --prettyPrint --raw-output --yaml-output --indent= --output-format=
    --input-format= --arg==]],
  inspect = inspect,
}
