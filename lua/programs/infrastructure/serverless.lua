return require("luahook.describe.verbs").describe {
  names = "serverless sls sst",
  resource = "infrastructure:stack",
  options = "-c= -r= -s= --config= --region= --stage=",
  inert = "-h",
  loads_project = true,
  -- Their configuration is code.
  commands = { ["print, info, diff, offline"] = "run infrastructure:*", ["secret list"] = "read secret:sst" },
}
