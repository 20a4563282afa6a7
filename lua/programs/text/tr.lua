return { names = "tr gtr", syntax = "any-words" }
