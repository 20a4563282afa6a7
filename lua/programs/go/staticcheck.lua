return {
  syntax = "single-dash",
  options = "-checks= -f= -fail= -go= -tags= -tests -explain= -list-checks -version",
  effects = "run:lint",
  operands = "read",
}
