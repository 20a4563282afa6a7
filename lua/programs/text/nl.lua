return {
  strict_order = true,
  options = "-p -b= -d= -f= -h= -i= -l= -n= -s= -v= -w= --body-numbering= --number-format= --number-width=",
  operands = "read",
}
