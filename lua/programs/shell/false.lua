return { names = "false times dirs caller", syntax = "any-words" }
