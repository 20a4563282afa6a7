local verbs = require "luahook.describe.verbs"

---@type luahook.describe.Handler
local function deploys(command, call)
  call:add "run infrastructure:*, change infrastructure:*"
  local skips_question = command:value "--require-approval" == "never" or command:flag "--auto-approve"
  if skips_question then call:add "destroy:unreviewed infrastructure:*" end
end

return verbs.describe {
  names = "cdk aws-cdk cdktf",
  resource = "infrastructure:cdk",
  options = "-a= -c= --app= --context= --profile= --require-approval=",
  inert = "-h",
  ignores_unknown_options = true,
  commands = {
    deploy = deploys,
    ["destroy, gc"] = "destroy infrastructure:stack/{}",
    ["synth, synthesize, diff, ls, list, bootstrap, watch"] = "run infrastructure:*",
  },
}
