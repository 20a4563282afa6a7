return { role = "assign", options = "-f -v -n", operands = "text" }
