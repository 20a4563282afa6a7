local verbs = require "luahook.describe.verbs"

return verbs.describe {
  resource = "cloud:cloudflare",
  colons = true,
  options = "-c= -e= --command= --config= --env= --file= --port=",
  inert = "-h",
  commands = { ["d1 execute"] = verbs.runs_sql "d1", ["d1 time-travel restore"] = "destroy:replace database:d1" },
}
