local effects = require "spec.effects.support"

local FILES = { ["site/index.html"] = "", ["a.txt"] = "" }

local ROWS = {
  ["tools that are described by their verbs:"] = {
    { "aws --region eu-west-1 ec2 describe-instances --output text", "read cloud:aws/ec2/instances" },
    { "aws ec2 terminate-instances --instance-ids i-1", "destroy cloud:aws/ec2/instances" },
    { "aws logs tag-log-group", "change cloud:aws/logs/log-group" },
    { "aws iam put-role-policy --policy-document file://a.txt", "read:copy a.txt", "change cloud:aws/iam/role-policy" },
    { "aws secretsmanager get-secret-value --secret-id db", "read secret:aws" },
    { "aws ssm get-parameter --name a", "read cloud:aws/ssm/parameter" },
    { "aws ssm get-parameter --name a --with-decryption", "read secret:aws" },
    { "gcloud beta auth print-access-token", "read secret:gcloud" },
    {
      "gcloud compute os-config patch-deployments delete a",
      "destroy cloud:gcloud/compute/os-config/patch-deployments",
    },
    { "gcloud compute instances add-tags delete-me", "change cloud:gcloud/compute/instances/tags" },
    { "gcloud compute frobnicate", "unknown:subcommand compute" },
    { "gcloud sql instances list --flags-file a", "read cloud:gcloud/sql/instances", "unknown:operand --flags-file" },
    { "az search service delete -n a", "destroy cloud:azure/search/service" },
    { "helm -n prod uninstall app", "destroy kubernetes:release/app" },
    { "heroku config -a shop", "read secret:heroku" },
    { "heroku config:set A=1", "change cloud:heroku/config" },
    { "vault kv get secret/db", "read secret:vault/secret/db" },
    { "vercel env pull", "write:download .env.local" },
    { "turso db shell a 'drop table users'", "run database:client", "destroy database:table/users" },
    { "wrangler d1 execute a --command 'DROP TABLE users'", "run database:client", "destroy database:table/users" },
  },
  ["copies to and from a store:"] = {
    { "aws s3 cp s3://b/x .claude/settings.json", "read cloud:s3/b/x", "write:download .claude/settings.json" },
    { "aws s3 cp s3://b/x site/", "read cloud:s3/b/x", "write:download site/x" },
    { "aws s3 cp --acl private .env s3://b/", "read:copy .env", "send cloud:s3/b/" },
    { "aws s3 mv a.txt s3://b", "read:copy a.txt", "delete:move a.txt", "send cloud:s3/b" },
    { "gsutil -m rsync -d site gs://b", "read:copy site recursive", "send cloud:gs/b", "destroy cloud:gs/b" },
    {
      "rclone sync b:www site",
      "read cloud:b/www",
      "write:download site recursive partial",
      "delete:mirror site recursive partial",
    },
    { "rclone purge site", "delete site recursive" },
  },
  ["infrastructure and devices:"] = {
    { "terraform apply", "run infrastructure:*", "change infrastructure:*" },
    {
      "tofu apply -auto-approve",
      "run infrastructure:*",
      "change infrastructure:*",
      "destroy:unreviewed infrastructure:*",
    },
    { "terraform workspace delete old", "destroy infrastructure:workspace/old" },
    { "xcrun simctl erase all", "destroy device:simulator/all" },
    { "xcrun simctl delete unavailable", "change device:simulator/*" },
    { "adb uninstall -k com.a", "change device:app/com.a" },
    { "adb -s a uninstall com.a", "destroy device:app/com.a" },
    { "fastboot -w", "destroy device:data" },
  },
}

for title, rows in pairs(ROWS) do
  describe(title, function() effects.specify(rows, FILES) end)
end
