return {
  syntax = "abbreviates",
  strict_order = true,
  options = "-s -z -d= --serial --delimiters= --zero-terminated",
  operands = "read",
}
