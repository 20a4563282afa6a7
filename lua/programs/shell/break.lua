return { names = "break continue", role = "break", syntax = "any-words" }
