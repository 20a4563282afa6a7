return { options = "-1 -2 -h -l -m -s -t -T -v -x -z", operands = { first = "read:names", rest = "text" } }
