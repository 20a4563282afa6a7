return { syntax = "abbreviates", options = "-s -z -d= --serial --delimiters= --zero-terminated", operands = "read" }
