-- For `set -o NAME` and `sh -o NAME`.

---The others change how later commands are read or what their words stand for.
local HARMLESS <const> = " errexit nounset pipefail xtrace verbose errtrace noclobber "

---@param command luahook.Command
---@param call luahook.Inspection
return function(command, call)
  for _, name in ipairs(command:values "-o") do
    if not HARMLESS:find(" " .. name .. " ", 1, true) then call:add("unknown:variable", name) end
  end
end
