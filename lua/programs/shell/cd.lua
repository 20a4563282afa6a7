return {
  names = "cd chdir",
  role = "cd",
  syntax = "options-first succeeds",
  options = "-L -P -e -q",
  operands = { rest = "read:names listing" },
  default = "~",
}
