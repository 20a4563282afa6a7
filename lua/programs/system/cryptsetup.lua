return {
  syntax = "any-words",
  when = { ["--dump-volume-key --dump-master-key"] = "read secret:disk, unknown:option" },
  subcommands = {
    ["luksFormat erase luksErase"] = { syntax = "any-words", operands = { first = "write:format" } },
    ["status luksDump isLuks"] = {
      syntax = "any-words",
      effects = "read system:disks",
      operands = "read:names if-path",
    },
    ["open close luksOpen luksClose"] = { syntax = "any-words", effects = "change system:disks" },
  },
}
