return { role = "pushd", syntax = "succeeds", options = "-n -q -NUM", operands = "read:names listing" }
