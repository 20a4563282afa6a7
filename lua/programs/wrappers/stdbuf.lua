return { wraps = "command", syntax = "abbreviates", options = "-i= -o= -e= --input= --output= --error=" }
