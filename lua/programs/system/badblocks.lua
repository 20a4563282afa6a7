return {
  options = "-s -v -n -b= -c=",
  operands = { first = "read:names" },
  when = { ["-w"] = { first = "write:format" } },
}
