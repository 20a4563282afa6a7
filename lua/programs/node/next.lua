return {
  loads_project = true,
  options = "-h -v --version --turbo --turbopack --webpack",
  inert = "--help",
  variables = "NODE_ENV NEXT_TELEMETRY_DISABLED",
  effects = "run",
  subcommands = {
    ["dev start"] = { options = "-p= --port= -H= --hostname=", effects = "run", operands = "read" },
    ["build typegen"] = { options = "-d --debug --profile --no-lint", effects = "run:build", operands = "read" },
    lint = {
      options = "--quiet --max-warnings= --no-cache",
      effects = "run:lint",
      operands = "read",
      default = ".",
      when = { ["--fix"] = { rest = "write partial" } },
    },
  },
}
