local fetching = { syntax = "any-words", effects = "read network:git, change git:work-tree" }

return {
  subcommands = {
    ["ls-files status env version locks"] = { syntax = "any-words", effects = "read git:status" },
    ["install uninstall"] = { options = "--local --skip-smudge --force", effects = "change git:config" },
    ["track untrack"] = { options = "--lockable", operands = "write ./.gitattributes" },
    ["fetch pull checkout"] = fetching,
    push = { options = "--all --object-id", inert = "--dry-run", effects = "send git:remote/*", operands = "text" },
    prune = { syntax = "any-words", inert = "-d --dry-run", effects = "change git:objects" },
    migrate = {
      subcommands = {
        info = { syntax = "any-words", effects = "read git:history" },
        ["import export"] = {
          syntax = "any-words",
          effects = "destroy git:history",
          when = { ["--no-rewrite"] = { instead = "change git:history" } },
        },
      },
    },
  },
}
