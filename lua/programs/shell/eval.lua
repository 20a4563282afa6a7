return { wraps = "text", syntax = "same-shell" }
