return { role = "assign", syntax = "options-first", operands = "text" }
