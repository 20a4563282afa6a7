return {
  options = "-q --quiet -v --verbose --profile= -l= --line-length= --skip= --skip-gitignore --atomic",
  effects = "run:format",
  operands = "write partial or-stdout",
  when = { ["-c --check --check-only --diff"] = { rest = "read" }, ["--settings-path= --settings-file="] = "run" },
}
