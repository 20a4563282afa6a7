return { options = "-a -A -c -g -h -l -n -p -s -t -T -u -U", effects = "read system:processes", operands = "text" }
