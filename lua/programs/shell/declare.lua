local note_listing = require "luahook.describe.environment"

return {
  names = "declare typeset local readonly",
  role = "declare",
  syntax = "succeeds",
  options = "-a -A -g -l -u -r -x -f -F",
  operands = "text",
  when = {
    ["-p"] = { rest = "read environment:{}" },
    -- A reference stands for another variable, and an integer's value is arithmetic, which can run commands.
    ["-n -i"] = "unknown:variable",
  },
  inspect = note_listing,
}
