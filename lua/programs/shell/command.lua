return { names = "command builtin", wraps = "command", syntax = "same-shell", options = "-p", inert = "-v -V" }
