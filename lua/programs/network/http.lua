return {
  names = "http https xh fetch",
  syntax = "any-words",
  effects = "read network:*, send network:*, unknown:operand",
}
