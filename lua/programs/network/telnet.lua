return { options = "-4 -6 -l=", effects = "read network:*, send network:*", operands = "text" }
