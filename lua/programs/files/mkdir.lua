return {
  names = "mkdir gmkdir",
  role = "mkdir",
  syntax = "abbreviates succeeds",
  options = "-p -v -m= --parents --verbose --mode=",
  operands = "write:create",
}
