local verbs = require "luahook.describe.verbs"

local CHANGES <const> = "send infrastructure:*, change infrastructure:*"

return verbs.describe {
  resource = "infrastructure:sam",
  options = "--profile= --region= --stack-name=",
  inert = "-h --no-execute-changeset",
  commands = {
    deploy = verbs.if_given("--no-confirm-changeset", CHANGES .. ", destroy:unreviewed infrastructure:*", CHANGES),
    ["local"] = "run infrastructure:*",
  },
}
