return { options = "-f -n", operands = "text" }
