local verbs = require "luahook.describe.verbs"

return verbs.describe {
  resource = "cloud:firebase",
  colons = true,
  options = "-P= --account= --only= --project= --token=",
  inert = "-h",
  commands = {
    ["functions secrets access, functions config get"] = "read secret:firebase",
    ["database set"] = "destroy:replace database:firebase",
    ["hosting disable"] = "destroy cloud:firebase/hosting",
    emulators = "run cloud:firebase/emulators",
  },
}
