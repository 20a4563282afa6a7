return { wraps = "command", syntax = "assignments" }
