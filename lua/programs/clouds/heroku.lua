local verbs = require "luahook.describe.verbs"

return verbs.describe {
  resource = "cloud:heroku",
  colons = true,
  options = "-a= -c= -f= -r= --app= --command= --confirm= --file= --remote=",
  inert = "-h",
  commands = {
    ["config, config get, auth token, pg credentials url, redis credentials"] = "read secret:heroku",
    ["config set, config add, config edit, maintenance on, maintenance off"] = "change cloud:heroku/config",
    ["config unset, config remove"] = "destroy cloud:heroku/config/{}",
    ["redis cli"] = function(_, call) call:run_words { "redis-cli" } end,
    ["pg psql, psql"] = verbs.runs_sql "postgres",
    ["pg reset, pg copy, pg backups restore"] = "destroy database:heroku",
  },
  subcommands = {
    ["run run:detached"] = { wraps = "text", remote = "container", effects = "run cloud:heroku/dyno" },
  },
}
