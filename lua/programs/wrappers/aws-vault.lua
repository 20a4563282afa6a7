return { subcommands = { exec = { wraps = "after-dashes", syntax = "any-words", effects = "read:use secret:vault" } } }
