return {
  names = "pygmentize highlight",
  options = "-g -l= -f= -O=",
  effects = "run system:highlighter",
  operands = "read",
}
