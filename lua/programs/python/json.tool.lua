return {
  options = "--sort-keys --no-ensure-ascii --json-lines --indent= --tab --no-indent --compact",
  operands = { first = "read", second = "write:replace" },
}
