local verbs = require "luahook.describe.verbs"

return verbs.describe {
  names = "fly flyctl",
  resource = "cloud:fly",
  options = "-a= -c= -o= -r= -t= --access-token= --app= --config= --org= --region=",
  inert = "-h",
  commands = {
    ["scale count 0"] = "destroy cloud:fly/machine",
    ["postgres connect, pg connect"] = verbs.runs_sql "postgres",
    ["auth token"] = "read secret:fly",
    ["secrets unset"] = "destroy cloud:fly/secrets/{}",
  },
  subcommands = {
    ssh = { remote = "container", shell_text = "-C= --command=", effects = "run cloud:fly/machine", operands = "text" },
  },
}
