return {
  loads_project = true,
  options = "-l= --level= --memory-limit= --no-progress --error-format= -q -v --no-ansi --no-interaction",
  effects = "run:lint",
  when = { ["-c= --configuration= -a= --autoload-file="] = "run" },
  subcommands = { ["analyse analyze"] = { effects = "run:lint", operands = "read" } },
}
