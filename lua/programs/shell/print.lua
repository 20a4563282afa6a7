-- zsh's. Its other options expand prompts, format, or set variables.
return { syntax = "options-first succeeds", options = "-r -n -l -N", operands = "text" }
