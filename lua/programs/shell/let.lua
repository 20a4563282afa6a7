-- Arithmetic runs the substitutions in any array subscript that a variable holds.
return { role = "assign", syntax = "any-words", effects = "unknown:text" }
