return {
  syntax = "single-dash",
  strict_order = true,
  options = "-a -b -e -i -p -ps -plain -r -revert -u -C -c= -cols= -g= -l= -len= -o= -s= -seek=",
  operands = { first = "read", second = "write:replace or-stdout" },
}
