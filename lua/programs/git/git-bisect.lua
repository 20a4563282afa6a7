return {
  syntax = "options-first",
  subcommands = {
    run = { wraps = "command", effects = "change git:work-tree" },
    ["start good bad old new skip reset"] = {
      options = "--no-checkout --first-parent",
      effects = "change git:work-tree",
      operands = "text",
    },
    ["log terms"] = { effects = "read git:history" },
  },
}
