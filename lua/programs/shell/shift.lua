return { role = "shift", syntax = "succeeds any-words" }
