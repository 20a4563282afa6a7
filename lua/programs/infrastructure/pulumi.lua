local verbs = require "luahook.describe.verbs"

local CHANGES <const> = "run infrastructure:*, change infrastructure:*"

return verbs.describe {
  resource = "infrastructure:pulumi",
  options = "-C= -s= --stack=",
  inert = "-h --preview-only",
  loads_project = true,
  when = { ["--show-secrets"] = "read secret:pulumi" },
  commands = {
    ["destroy, down, dn"] = "destroy infrastructure:*",
    ["up, update"] = verbs.if_given(
      "-y -f --yes --skip-preview",
      CHANGES .. ", destroy:unreviewed infrastructure:*",
      CHANGES
    ),
    ["preview, refresh"] = "run infrastructure:*",
    ["stack output, about"] = "read infrastructure:pulumi/stack",
    ["config rm"] = "change infrastructure:pulumi/config",
  },
}
