local verbs = require "luahook.describe.verbs"

return verbs.describe {
  resource = "cloud:railway",
  options = "-e= -p= -s= --environment= --project= --service=",
  inert = "-h",
  commands = {
    ["variables, variable list"] = verbs.if_given("--set", "change cloud:railway/variables", "read secret:railway"),
    ["variables set"] = "change cloud:railway/variables",
    ["variables delete"] = "destroy cloud:railway/variables",
    down = "destroy cloud:railway/deployment",
  },
  subcommands = { run = { wraps = "command", effects = "read:use secret:railway" } },
}
