return {
  role = "printf",
  syntax = "options-first succeeds",
  options = "-v=",
  operands = "text",
}
