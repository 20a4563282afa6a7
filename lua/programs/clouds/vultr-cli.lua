return require("luahook.describe.verbs").describe { resource = "cloud:vultr", replacing = "restore", inert = "-h" }
