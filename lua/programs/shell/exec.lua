return { wraps = "command", options = "-a= -c -l" }
