return { role = "which", options = "-a -s", effects = "read system:programs", operands = "text" }
