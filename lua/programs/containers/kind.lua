return require("luahook.describe.verbs").describe {
  resource = "kubernetes:kind",
  options = "-n= --name=",
  inert = "-h",
}
