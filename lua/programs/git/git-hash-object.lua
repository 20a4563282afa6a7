return {
  options = "-t= --stdin --literally --no-filters",
  operands = "read:names",
  when = { ["-w"] = { effects = "change git:objects", rest = "read:copy" } },
}
