return { names = "tac rev", options = "-b -r -s= --before --regex --separator=", operands = "read" }
