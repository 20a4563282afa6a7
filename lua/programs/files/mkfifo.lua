return { options = "-m= --mode=", operands = "write:create" }
