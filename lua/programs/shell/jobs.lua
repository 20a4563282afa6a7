return { options = "-l -n -p -r -s", operands = "text" }
