return { wraps = "command", options = "-a -l -e= -f= -n= -p= -s= -w= --auto-servernum", effects = "run system:wrapper" }
