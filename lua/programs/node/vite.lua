return {
  loads_project = true,
  options = [[-h -v --version -m= --mode= --base= -l= --logLevel= --clearScreen --force --host? --port=
    --strictPort --open?]],
  inert = "--help",
  variables = "NODE_ENV",
  effects = "run",
  operands = "read",
  when = { ["-c= --config="] = "run" },
  subcommands = {
    ["dev serve preview"] = { effects = "run", operands = "read" },
    build = {
      options = "--target= --sourcemap? --minify? -w --watch",
      effects = "run:build",
      operands = "read",
      when = { ["--outDir="] = { effects = "write partial", when = { ["--emptyOutDir"] = "unknown" } } },
    },
  },
}
