return {
  subcommands = {
    list = { effects = "read git:config" },
    ["init set add reapply disable"] = {
      options = "--cone --no-cone --sparse-index",
      effects = "change git:work-tree",
      operands = "text",
    },
  },
}
