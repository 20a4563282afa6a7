return {
  options = "-v --verbose -q --quiet -f --failfast -c --catch -b --buffer -k= --locals --durations=",
  effects = "run:test",
  operands = "read",
  subcommands = {
    discover = {
      options = "-p= --pattern=",
      effects = "run:test",
      operands = "read",
      when = { ["-s= --start-directory= -t= --top-level-directory="] = "read" },
    },
  },
}
