return {
  names = "fdisk sfdisk gdisk sgdisk cfdisk",
  syntax = "any-words",
  operands = "write:format",
  when = { ["-l --list -p --print -d --dump"] = { rest = "read:names" } },
}
