return { options = "-l -q -s", operands = "read" }
