local verbs = require "luahook.describe.verbs"

return verbs.describe {
  names = "vault bao",
  resource = "cloud:vault",
  replacing = "restore",
  commands = {
    ["read, kv get, print token, token lookup, unwrap"] = "read secret:vault/{}",
    ["write"] = "change cloud:vault/{}",
    ["secrets disable, auth disable"] = "destroy cloud:vault/{}",
  },
}
