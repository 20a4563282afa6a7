return { syntax = "any-words", effects = "read database:postgres" }
