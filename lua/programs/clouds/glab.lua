local verbs = require "luahook.describe.verbs"

---@type luahook.describe.Handler
local function requests(command, call, operands)
  local method = (command:value("-X", "--method") or "GET"):upper()
  if method == "DELETE" then return call:add("destroy forge:{}", operands[1]) end
  local sends = method ~= "GET" or command:flag("-f", "-F", "--field", "--raw-field", "--input")
  call:add(sends and "send forge:{}, change forge:{}" or "read forge:{}", operands[1])
end

return verbs.describe {
  resource = "cloud:gitlab",
  options = "-R= -X= --method= --repo=",
  commands = {
    api = requests,
    ["variable get, variable export"] = "read secret:gitlab",
    ["auth status"] = verbs.if_given("-t --show-token", "read secret:gitlab", "read cloud:gitlab/auth"),
    ["release create"] = "send:publish forge:release",
  },
}
