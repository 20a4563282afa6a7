-- The entry to every command but `run`.

local USAGE = [[
usage: luahook run DIR [--event NAME] [--timeout SECONDS] [--client NAME] [--explain] [--load-only]

Reads a hook event from stdin, runs the Lua handlers that DIR has for it, and prints the answer.
]]

---@param arguments string[]
---@param version string
---@return integer status
return function(arguments, version)
  if arguments[1] == "--version" then
    print("luahook " .. version)
    return 0
  end
  local asked = arguments[#arguments] == "--help" or arguments[#arguments] == "-h"
  local stream = asked and io.stdout or io.stderr
  stream:write(USAGE)
  return asked and 0 or 1
end
