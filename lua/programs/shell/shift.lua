return { role = "set", syntax = "succeeds any-words" }
