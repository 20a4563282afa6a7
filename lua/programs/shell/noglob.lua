return { names = "noglob nocorrect", wraps = "command", syntax = "same-shell" }
