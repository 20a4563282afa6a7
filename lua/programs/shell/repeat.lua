-- To zsh this is a keyword, which the parser knows. Another shell may have a program of that name.
return { wraps = "command", skips = 1, effects = "unknown:program" }
