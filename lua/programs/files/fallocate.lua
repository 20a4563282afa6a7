return { options = "-l= -o= --length= --offset=", operands = "write" }
