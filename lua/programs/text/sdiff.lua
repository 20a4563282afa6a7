return { options = "-a -b -B -i -l -s -W -w= --width=", operands = "read recursive", follows_links = true }
