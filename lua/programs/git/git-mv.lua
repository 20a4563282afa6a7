return {
  syntax = "abbreviates negates",
  options = "-k -v --verbose --sparse",
  inert = "-n --dry-run",
  effects = "change:stage git:index",
  operands = { sources = "delete:move recursive", last = "write:create recursive into" },
  when = { ["-f --force"] = { last = "write:replace recursive into" } },
}
