local verbs = require "luahook.describe.verbs"

return verbs.describe {
  names = "neonctl neon",
  resource = "cloud:neon",
  options = "-o= --api-key= --output= --project-id=",
  commands = {
    ["branches reset, branches restore"] = "destroy:replace cloud:neon/branches/{}",
    ["connection-string, cs"] = "read secret:neon",
  },
}
