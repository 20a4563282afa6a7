return {
  loads_project = true,
  names = "webpack webpack-cli",
  options = "--mode= --progress --color --no-color -w --watch --stats? -d= --devtool= --bail",
  variables = "NODE_ENV",
  effects = "run:build",
  when = { ["-c= --config="] = "run", ["-o= --output-path="] = "write partial" },
  subcommands = {
    ["build bundle watch"] = { effects = "run:build", operands = "read" },
    serve = { options = "--port= --host= --open --hot", effects = "run" },
  },
}
