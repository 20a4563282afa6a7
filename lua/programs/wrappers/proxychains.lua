return { wraps = "command", options = "-q -f=", effects = "run system:wrapper" }
