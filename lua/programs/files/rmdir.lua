return {
  names = "rmdir grmdir",
  syntax = "abbreviates",
  options = "-p -v --parents --verbose --ignore-fail-on-non-empty",
  operands = "delete:empty",
}
