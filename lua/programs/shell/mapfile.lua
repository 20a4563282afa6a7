return { names = "mapfile readarray", role = "assign", options = "-t -d= -n= -O= -s= -u=", operands = "text" }
