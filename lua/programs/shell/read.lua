return { role = "read", options = "-r -s -e -a= -d= -i= -n= -N= -p= -t= -u=", operands = "text" }
