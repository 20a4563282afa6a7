-- The entry to every command but `run`.

local command_line = require "luahook.cli.command_line"
local system = require "luahook.native.system"
local terminal = require "luahook.cli.terminal"

---A bare `luahook`. The host has already answered a client that dropped `args` and sent an event.
---@return integer status
local function without_arguments()
  io.stderr:write(require("luahook.cli.help").overview())
  return terminal.MISUSE
end

---@param words string[]
---@return integer? status
local function dispatch(words)
  local name = table.remove(words, 1)
  if not name then return without_arguments() end
  if name == "--version" then return terminal.say("luahook %s", system.version) end
  if name == "--help" or name == "-h" then name = "help" end
  local command = command_line.command(name)
  local options, operands = command_line.read(command, words)
  if not options.help then return command.run(options, operands) end
  io.stdout:write(require("luahook.cli.help").command(name))
end

---@param words string[] Those after the program's name.
---@return integer status
return function(words)
  local finished, result = pcall(dispatch, words)
  if finished then return result or 0 end
  if type(result) ~= "table" then error(result, 0) end
  io.stdout:flush()
  io.stderr:write("luahook: ", result.message, "\n")
  if result.status == terminal.MISUSE then io.stderr:write "Add --help to see what it takes.\n" end
  return result.status
end
