return {
  subcommands = {
    ["format sanitize"] = { syntax = "any-words", operands = { first = "write:format" } },
    ["list smart-log id-*"] = { syntax = "any-words", effects = "read system:disks" },
  },
}
