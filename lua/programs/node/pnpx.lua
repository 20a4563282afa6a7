return { wraps = "command", options = "-s --silent -p= --package=", shell_text = "--call=", effects = "run:install" }
