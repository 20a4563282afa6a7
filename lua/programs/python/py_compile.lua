return { names = "py_compile compileall", options = "-q -f -j=", effects = "run:build", operands = "read" }
