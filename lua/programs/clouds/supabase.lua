local verbs = require "luahook.describe.verbs"

return verbs.describe {
  resource = "cloud:supabase",
  options = "-f= --db-url= --file= --project-ref= --workdir=",
  replacing = "restore",
  inert = "-h",
  commands = {
    ["db reset, migration down"] = "destroy database:supabase",
    ["db query"] = verbs.runs_sql("postgres", 1),
    stop = verbs.if_given("--no-backup", "destroy database:supabase", "change docker:services"),
    ["migration new"] = "write:create partial ./supabase/migrations",
    ["gen types"] = "read database:supabase",
    ["secrets unset"] = "destroy cloud:supabase/secrets/{}",
    ["projects api-keys"] = "read secret:supabase",
  },
}
