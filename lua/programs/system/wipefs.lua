return {
  options = "-f -q -t= --force",
  inert = "-n --no-act",
  operands = "read:names",
  when = { ["-a --all -o= --offset="] = { rest = "write:format" } },
}
