return { names = "hash rehash", options = "-r -l -t", operands = "text" }
