return require("luahook.describe.verbs").describe { resource = "cloud:hetzner", options = "--context=", inert = "-h" }
