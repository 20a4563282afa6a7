return {
  subcommands = {
    run = { wraps = "command", options = "--spec= --python= --no-cache -q", effects = "run:install" },
    ["install inject upgrade upgrade-all reinstall uninstall"] = { syntax = "any-words", effects = "run:install" },
    list = { options = "--short --json", effects = "read python:tools" },
  },
}
