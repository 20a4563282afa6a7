return {
  options = "-A= --allow= -W= --warn= -D= --deny= --quiet --deny-warnings --max-warnings= -f= --format= --type-aware",
  effects = "run:lint",
  operands = "read",
  default = ".",
  when = { ["--fix --fix-suggestions --fix-dangerously"] = { rest = "write partial" }, ["-c= --config="] = "run" },
}
