return { wraps = "command", syntax = "abbreviates", options = "-NUM -n= --adjustment=" }
