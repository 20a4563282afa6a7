return { role = "exit", syntax = "any-words" }
