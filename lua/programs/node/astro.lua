return {
  loads_project = true,
  options = "-h --version --verbose --silent --mode= --force",
  inert = "--help",
  variables = "NODE_ENV",
  when = { ["--root="] = "read", ["--config="] = "run" },
  subcommands = {
    ["dev preview"] = { options = "--port= --host? --open?", effects = "run" },
    ["build sync"] = { effects = "run:build", when = { ["--outDir="] = "delete recursive, write partial" } },
    check = { effects = "run:lint" },
    add = { options = "-y --yes", effects = "run:install, write ./package.json", operands = "text" },
  },
}
