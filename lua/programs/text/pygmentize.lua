return {
  options = "-g -l= -f= -O=",
  effects = "run system:highlighter",
  operands = "read",
}
