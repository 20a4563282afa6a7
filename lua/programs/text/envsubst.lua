return { syntax = "any-words", effects = "read environment:*" }
