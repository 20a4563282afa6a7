return { syntax = "any-words", shell_text = "--run= --command=", effects = "run:install" }
