local verbs = require "luahook.describe.verbs"

return verbs.describe {
  resource = "cloud:bigquery",
  options = "--dataset_id= --format= --location= --project_id=",
  inert = "--dry_run?",
  when = { ["--replace"] = "destroy:replace cloud:bigquery/table" },
  commands = {
    query = verbs.runs_sql("bigquery", 1),
    mk = "change cloud:bigquery/{}",
    cp = verbs.if_given("-f --force", "destroy:replace cloud:bigquery/table", "change cloud:bigquery/table"),
    load = "change cloud:bigquery/{}, unknown:operand",
  },
}
