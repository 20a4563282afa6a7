return require("luahook.describe.verbs").describe { resource = "cloud:vultr", inert = "-h" }
