local storage = require "luahook.describe.storage"
local verbs = require "luahook.describe.verbs"

local OVERWRITES <const> = "destroy:replace cloud:gcloud/*"

return verbs.describe {
  resource = "cloud:gcloud",
  skipped = "alpha beta",
  options = [[--account= --billing-project= --configuration= --ddl= --sql= --filter= --format=
    --impersonate-service-account= --limit= --location= --project= --region= --verbosity= --zone=]],
  inert = "-h",
  replacing = "revert",
  when = { ["--delete-all-existing --discard-local-ssd"] = OVERWRITES },
  variables = "CLOUDSDK_CORE_PROJECT",
  commands = {
    ["storage cp"] = storage.copy,
    ["storage mv"] = storage.move,
    ["storage rsync"] = storage.sync "--delete-unmatched-destination-objects",
    ["storage rm"] = storage.remove,
    ["storage cat, storage du"] = "read cloud:gcloud/storage",
    ["run deploy, functions deploy, app deploy"] = "send cloud:gcloud/deployment, change cloud:gcloud/deployment",
    ["spanner databases ddl update, spanner databases execute-sql"] = verbs.runs_sql "spanner",
    ["sql backups restore, sql instances restore-backup"] = "destroy:replace cloud:gcloud/sql/instances",
    -- Most of its restores and imports make something new. These overwrite what is there.
    ["filestore instances restore, bms volumes restore, looker instances restore"] = OVERWRITES,
    ["metastore services restore, workbench instances restore, redis instances import"] = OVERWRITES,
    ["oracle-database autonomous-databases restore"] = OVERWRITES,
    ["container clusters get-credentials"] = "write ~/.kube/config",
    ["config configurations delete"] = "change cloud:gcloud/config",
    ["auth print-access-token, auth print-identity-token"] = "read secret:gcloud",
    ["auth application-default print-access-token, secrets versions access"] = "read secret:gcloud",
  },
}
