return { role = "trap", syntax = "options-first", inert = "-l -p" }
