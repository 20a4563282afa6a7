return {
  options = "-v --dirty --diff= --preset= --parallel",
  effects = "run:format",
  operands = "write partial",
  default = ".",
  when = { ["--test"] = { rest = "read" }, ["--config="] = "run" },
}
