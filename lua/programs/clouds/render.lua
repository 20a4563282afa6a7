return require("luahook.describe.verbs").describe { resource = "cloud:render", inert = "-h" }
