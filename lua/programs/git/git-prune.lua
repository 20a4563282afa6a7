return {
  syntax = "abbreviates negates",
  options = "-v --verbose --progress --expire=",
  inert = "-n --dry-run",
  effects = "destroy git:unreachable-commits",
  operands = "text",
}
