return {
  options = "-i -I -t -T --user-master=",
  operands = "read:names",
  when = { ["--security-erase= --security-erase-enhanced="] = { rest = "write:format" } },
}
