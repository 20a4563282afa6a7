return {
  loads_project = true,
  subcommands = {
    run = { wraps = "command-or-text", options = "-q -c= -e= --config= --env= --pure", effects = "run system:wrapper" },
  },
}
