return require("luahook.describe.verbs").describe {
  resource = "kubernetes:argocd",
  options = "--server=",
  inert = "-h",
  when = { ["--prune"] = "destroy kubernetes:*" },
}
