local storage = require "luahook.describe.storage"
local verbs = require "luahook.describe.verbs"

local SECRET <const> = "read secret:aws"
local OVERWRITES <const> = "destroy:replace cloud:aws/*"

---@type luahook.describe.Handler
local function saves_answer(_, call, operands)
  call:add "read cloud:aws/object"
  if operands[1] then call:add("write:download", operands[#operands]) end
end

---@type luahook.describe.Handler
local function changes_records(command, call)
  local batch = command:value "--change-batch" or ""
  local file = batch:match "^file://(.*)"
  local deletes = (file and call:read_file(file) or batch):find "%f[%u]DELETE%f[%U]"
  call:add((deletes and "destroy" or "change") .. " cloud:aws/route53/records")
end

return verbs.describe {
  names = "aws awslocal",
  resource = "cloud:aws",
  verb_at = 2,
  options = [[--acl= --ca-bundle= --cache-control= --cli-*-timeout= --cli-binary-format= --change-batch= --color=
    --content-*= --exclude= --expires= --grants= --include= --metadata*= --output= --profile= --query= --query-string=
    --region= --sql= --sse= --sse-kms-key-id= --storage-class=]],
  inert = "--dryrun --generate-cli-skeleton?",
  variables = "AWS_PROFILE AWS_REGION AWS_DEFAULT_REGION",
  when = {
    ["--endpoint-url="] = "send network:{}",
    ["--body="] = "read:copy if-path",
    ["--terminate-instances"] = "destroy cloud:aws/ec2/instances",
  },
  commands = {
    ["s3 cp"] = storage.copy,
    ["s3 mv"] = storage.move,
    ["s3 sync"] = storage.sync "--delete",
    ["s3 rm, s3 rb"] = storage.remove,
    ["s3api get-object"] = saves_answer,
    ["lambda invoke"] = "run cloud:aws/lambda, unknown:operand",
    ["rds-data execute-statement, redshift-data execute-statement"] = verbs.runs_sql "aws",
    ["athena start-query-execution"] = verbs.runs_sql "athena",
    ["kms schedule-key-deletion"] = "destroy cloud:aws/kms/key",
    ["route53 change-resource-record-sets"] = changes_records,
    ["ec2 release-address, lightsail release-static-ip"] = "destroy cloud:aws/ec2/address",
    ["backup disassociate-recovery-point"] = "destroy cloud:aws/backup/recovery-point",
    -- Most of its restores make something new. These overwrite what is there.
    ["ds restore-from-snapshot, opsworkscm restore-server, workspaces restore-workspace"] = OVERWRITES,
    ["fsx restore-volume-from-snapshot, ec2 create-replace-root-volume-task"] = OVERWRITES,
    ["redshift-serverless restore-from-recovery-point, redshift-serverless restore-from-snapshot"] = OVERWRITES,
    ["organizations close-account"] = "destroy cloud:aws/organizations/account",
    ["eks update-kubeconfig"] = "write ~/.kube/config",
    ["ssm get-parameter, ssm get-parameters, ssm get-parameters-by-path, ssm get-parameter-history"] = verbs.if_given(
      "--with-decryption",
      SECRET,
      "read cloud:aws/ssm/parameter"
    ),
    ["secretsmanager get-secret-value, secretsmanager batch-get-secret-value, kms decrypt"] = SECRET,
    ["sts get-session-token, sts assume-role, ecr get-login-password, eks get-token"] = SECRET,
    ["configure export-credentials, configure get aws_secret_access_key, configure get aws_session_token"] = SECRET,
    ["iam create-access-key"] = SECRET .. ", change cloud:aws/iam/access-key",
  },
}
