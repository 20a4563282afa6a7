return { strict_order = true, options = "-NUM -a -d -m -t -T -n? -s? -h= -l= -o= -w= -W=", operands = "read" }
