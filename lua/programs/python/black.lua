return {
  options = [[-q --quiet -v --verbose -l= --line-length= -t= --target-version= -S --skip-string-normalization -C
    --preview --fast --safe --color --include= --exclude= --extend-exclude=]],
  effects = "run:format",
  operands = "write partial or-stdout",
  when = { ["--check --diff"] = { rest = "read" }, ["--config="] = "run" },
}
