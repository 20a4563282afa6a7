return { wraps = "command", options = "-c -d -D -k -s -t=", effects = "change system:ssh-agent" }
