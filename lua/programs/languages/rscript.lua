return {
  syntax = "options-first",
  options = "-e= --vanilla --verbose --no-save --no-restore --no-init-file",
  inspect = function(command, call) require("luahook.describe.interpreter").run(command, call, "r", "-e") end,
}
