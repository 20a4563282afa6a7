local verbs = require "luahook.describe.verbs"

local CHANGES <const> = "send infrastructure:*, change infrastructure:*"

---@type luahook.describe.Handler
local function deploys(command, call)
  call:add(CHANGES)
  local is_unreviewed = command:flag "--no-confirm-changeset" and not command:flag "--no-execute-changeset"
  if is_unreviewed then call:add "destroy:unreviewed infrastructure:*" end
end

return verbs.describe {
  resource = "infrastructure:sam",
  options = "--profile= --region= --stack-name=",
  inert = "-h",
  commands = {
    deploy = deploys,
    ["local"] = "run infrastructure:*",
  },
}
