return require("luahook.describe.verbs").describe {
  resource = "cloud:planetscale",
  options = "--format= --org=",
  inert = "-h",
}
