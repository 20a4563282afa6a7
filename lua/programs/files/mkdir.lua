return {
  names = "mkdir gmkdir",
  role = "mkdir",
  syntax = "abbreviates succeeds",
  strict_order = true,
  options = "-p -v -m= --parents --verbose --mode=",
  operands = "write:create",
}
