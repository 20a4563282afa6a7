return { wraps = "command", options = "-d -i -m -s -u -t= -w=" }
