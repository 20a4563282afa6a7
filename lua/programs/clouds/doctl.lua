return require("luahook.describe.verbs").describe {
  resource = "cloud:digitalocean",
  options = "-o= -t= --access-token= --context= --output=",
  replacing = "restore",
  inert = "-h",
}
