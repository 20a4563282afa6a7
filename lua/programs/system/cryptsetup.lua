return {
  syntax = "any-words",
  subcommands = {
    ["luksFormat erase luksErase"] = { syntax = "any-words", operands = { first = "write:format" } },
    ["status luksDump isLuks"] = { syntax = "any-words", effects = "read system:disks" },
    ["open close luksOpen luksClose"] = { syntax = "any-words", effects = "change system:disks" },
  },
}
