return {
  names = "gofmt gofumpt goimports",
  syntax = "single-dash",
  options = "-l -d -e -s -extra -local= -r=",
  effects = "run:format",
  operands = "read",
  when = { ["-w"] = { rest = "write partial" } },
}
