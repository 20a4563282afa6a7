return {
  loads_project = true,
  options = "--edition= --color= -l --files-with-diff -q --quiet -v --verbose",
  effects = "run:format",
  operands = "write",
  when = { ["--check"] = { rest = "read" }, ["--config-path="] = "run" },
}
