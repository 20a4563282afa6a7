return { role = "echo", syntax = "options-first succeeds any-words" }
