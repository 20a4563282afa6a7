-- An attribute that is taken away, such as -i, looks like an option.
return {
  syntax = "any-words",
  options = "-p= -v=",
  operands = "write:permissions if-path",
  when = { ["-R"] = { recursive = true } },
}
