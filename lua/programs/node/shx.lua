return { wraps = "command", options = "--silent --verbose --negate" }
