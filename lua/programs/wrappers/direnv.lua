return {
  subcommands = {
    exec = { wraps = "command", skips = 1, effects = "run ./.envrc" },
    ["allow reload export hook"] = { syntax = "any-words", effects = "run ./.envrc" },
    ["status version"] = { effects = "read system:state" },
  },
}
