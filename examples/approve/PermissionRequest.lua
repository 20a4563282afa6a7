-- Codex CLI takes an approval only on this event. With any other agent, this file does nothing.
local hook = require "luahook"

return require("luahook.approve").handler(hook.options.approval or { level = "read" })
