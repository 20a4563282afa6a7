local command_line = require "luahook.cli.command_line"
local help = require "luahook.cli.help"
local lists = require "luahook.lists"

---@param topic string?
---@return string
local function text_for(topic)
  if topic == "events" then return require "luahook.cli.reference"() end
  return topic and help.command(topic) or help.overview()
end

---@type luahook.cli.Command
return {
  summary = "Describe a command, or the events",
  operands = "[COMMAND|events]",
  words = lists.extend(command_line.names(), { "events" }),
  description = "Lists the commands, or describes one. `events` gives each event's input and replies.",
  options = { { name = "man", help = "Print the source of the man page" } },
  example = "luahook help events",
  run = function(options, operands) io.stdout:write(options.man and help.manual() or text_for(operands[1])) end,
}
