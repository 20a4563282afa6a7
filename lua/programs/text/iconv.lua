return {
  options = "-c -l -s --list --silent",
  operands = "read",
  when = { ["-f= -t= --from-code= --to-code="] = "read:use if-path", ["-o= --output="] = "write:replace or-stdout" },
}
