return { role = "pwd", syntax = "succeeds any-words" }
