return {
  names = "hexdump hd",
  strict_order = true,
  options = "-b -c -C -d -o -v -x -n= -s= -e=",
  operands = "read",
}
