return { names = "basename dirname", syntax = "any-words" }
