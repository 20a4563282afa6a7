return require("luahook.describe.verbs").describe { names = "linode-cli linode", resource = "cloud:linode" }
