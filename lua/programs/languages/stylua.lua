return {
  options = [[-v --verbose --verify -s --search-parent-directories -g= --glob= --color= --column-width=
    --indent-type= --indent-width=]],
  effects = "run:format",
  operands = "write partial or-stdout",
  when = { ["-c --check"] = { rest = "read" }, ["-f= --config-path="] = "run" },
}
