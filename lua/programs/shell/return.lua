return { role = "return", syntax = "any-words" }
