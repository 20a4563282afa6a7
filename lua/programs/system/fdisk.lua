return {
  names = "fdisk sfdisk gdisk cfdisk",
  syntax = "any-words",
  operands = "write:format",
  when = { ["-l --list -d --dump"] = { rest = "read:names" } },
}
