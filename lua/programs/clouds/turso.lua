local verbs = require "luahook.describe.verbs"

return verbs.describe {
  resource = "cloud:turso",
  inert = "-h",
  commands = { ["db shell"] = verbs.runs_sql("turso", 2), ["auth token, db tokens create"] = "read secret:turso" },
}
