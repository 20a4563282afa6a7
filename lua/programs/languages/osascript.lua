return {
  syntax = "options-first",
  options = "-e= -l= -s=",
  inspect = function(command, call) require("luahook.describe.interpreter").run(command, call, "applescript", "-e") end,
}
