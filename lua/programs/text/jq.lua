local inspect_program = require "luahook.describe.jq"

---@param command luahook.Command
---@param call luahook.Inspection
local function inspect(command, call)
  local program = call.arguments[1]
  if program and command:flag("-f", "--from-file") then
    call:add("run", program)
  elseif program then
    inspect_program(call, program)
  end
  for index = 2, command:flag("--args", "--jsonargs") and 1 or #call.arguments do
    call:add("read", call.arguments[index])
  end
  for position, word in ipairs(command.words) do
    local file = command.words[position + 2]
    if file and (word == "--slurpfile" or word == "--rawfile" or word == "--argfile") then call:add("read", file) end
  end
  -- Files may come before --args, and then they are read.
  if command:flag("--args", "--jsonargs") and not command:flag("-n", "--null-input") then call:add "unknown:operand" end
end

return {
  names = "jq gojq jaq",
  options = [[-a -c -C -e -f -j -M -n -r -R -s -S --ascii-output --compact-output --color-output --exit-status
    --from-file --join-output --monochrome-output --null-input --raw-output --raw-output0 --raw-input --slurp
    --sort-keys --tab --indent= --stream --seq --unbuffered --arg== --argjson== --slurpfile== --rawfile==
    --argfile== --args --jsonargs]],
  inspect = inspect,
}
