return {
  options = "-t= --stdin --literally --no-filters",
  effects = "read git:objects",
  operands = "read:names",
  when = { ["-w"] = { effects = "change git:objects", rest = "read:copy" } },
}
