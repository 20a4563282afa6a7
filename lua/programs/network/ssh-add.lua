return { options = "-l -L -c -k -K -D -d -t=", effects = "change system:ssh-agent", operands = "read:use" }
