return require("luahook.describe.verbs").describe {
  resource = "kubernetes:eks",
  options = "-p= -r= --profile= --region=",
  inert = "-h",
}
