return require("luahook.describe.verbs").describe {
  resource = "kubernetes:flux",
  options = "--context=",
  scope = "-n= --namespace=",
  inert = "-h --export",
}
