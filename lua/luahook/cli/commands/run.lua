-- `run` is in C. This only describes it.

local places = require "luahook.cli.place"

---@type luahook.cli.Command
return {
  summary = "Answer one event; this is what the agent starts",
  operands = "DIR",
  description = "Reads a hook event from stdin, runs the Lua handlers that DIR has for it, and prints the answer.",
  options = {
    { name = "event", value = "NAME", help = "The event to answer if stdin cannot be read" },
    { name = "timeout", value = "SECONDS", help = "Answer within this time; default 60" },
    { name = "sandbox", help = "Treat DIR as a pack with no grants" },
    places.options.client,
    { name = "explain", help = "Describe each handler on stderr, in place of the log" },
    { name = "load-only", help = "Load the handlers, and run none" },
    { name = "no-packs", help = "Leave the packs out" },
  },
  example = "luahook run .claude/luahook < event.json",
  run = function() error "the host runs this command itself" end,
}
