return require("luahook.describe.verbs").describe {
  resource = "kubernetes:minikube",
  options = "-p= --profile=",
  inert = "-h",
  commands = { ["image rm, cache delete"] = "change docker:image/{}" },
}
