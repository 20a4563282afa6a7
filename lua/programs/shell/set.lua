---The others change how later commands are read or what their words stand for.
local HARMLESS <const> = " errexit nounset pipefail xtrace verbose errtrace noclobber "

---@param command luahook.Command
---@param call luahook.Inspection
local function inspect(command, call)
  if not command.words[2] then call:add "read environment:*" end
  for _, name in ipairs(command:values "-o") do
    if not HARMLESS:find(" " .. name .. " ", 1, true) then call:add("unknown:variable", name) end
  end
  local first = call.arguments[1]
  if first and first:find "^%+" and not first:find "^%+[euxvo]+$" then call:add("unknown:variable", first) end
end

return { role = "set", syntax = "succeeds options-first", options = "-e -u -x -v -E -C -o=", inspect = inspect }
