return {
  options = "-d -f -n -v -r= -b= --force",
  operands = { first = "read:copy", second = "write:raw", rest = "write" },
}
