return { wraps = "command", options = "-e -v -p= -d= -P=", when = { ["-f="] = "read:use" } }
