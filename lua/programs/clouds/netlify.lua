local verbs = require "luahook.describe.verbs"

return verbs.describe {
  names = "netlify ntl",
  resource = "cloud:netlify",
  colons = true,
  inert = "-h",
  commands = {
    ["env get"] = "read secret:netlify/{}",
    ["env list"] = verbs.if_given("--plain --json", "read secret:netlify", "read cloud:netlify/env"),
    ["env unset"] = "destroy cloud:netlify/env/{}",
  },
}
