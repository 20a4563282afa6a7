local verbs = require "luahook.describe.verbs"

local DEPLOYS <const> = "send cloud:vercel/deployment, change cloud:vercel/deployment, read:use recursive ./"

---@type luahook.describe.Handler
local function pulls_variables(_, call, operands) call:add("write:download", operands[1] or ".env.local") end

return verbs.describe {
  names = "vercel vc",
  resource = "cloud:vercel",
  default = "deploy",
  options = "-S= -t= --environment= --git-branch= --scope= --token=",
  inert = "-h",
  commands = {
    ["deploy, redeploy, ."] = DEPLOYS,
    ["env pull"] = pulls_variables,
    ["pull, link"] = "write partial ./.vercel",
  },
}
