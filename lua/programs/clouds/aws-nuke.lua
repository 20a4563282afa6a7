return require("luahook.describe.verbs").describe {
  resource = "cloud:aws",
  commands = { ["run, nuke"] = "read cloud:aws/*" },
  default = "run",
  options = "-c= --config= --profile=",
  when = { ["--no-dry-run"] = "destroy cloud:aws/*" },
}
