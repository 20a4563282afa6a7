return {
  syntax = "abbreviates negates",
  options = "--ref=",
  effects = "read git:notes",
  subcommands = {
    ["list show"] = { effects = "read git:notes", operands = "text" },
    ["add append copy remove merge prune"] = {
      options = "-f -m= -C= --force --message= --allow-empty",
      effects = "change git:notes",
      operands = "text",
      when = { ["-F= --file="] = "read:copy" },
    },
  },
}
