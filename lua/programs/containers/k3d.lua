return require("luahook.describe.verbs").describe { resource = "kubernetes:k3d", inert = "-h" }
