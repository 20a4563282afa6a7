return {
  subcommands = {
    ["develop shell"] = { wraps = "after-dashes", syntax = "single-dash any-words", effects = "run:install" },
    ["build run flake"] = { syntax = "any-words", effects = "run:install" },
  },
}
