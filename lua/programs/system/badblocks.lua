return {
  options = "-s -v -b= -c=",
  operands = { first = "read:names" },
  when = { ["-w"] = { first = "write:format" }, ["-n"] = { first = "write" } },
}
