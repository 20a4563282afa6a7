return {
  options = "-c -l -s -f= -t= --from-code= --to-code= --list --silent",
  operands = "read",
  when = { ["-o= --output="] = "write:replace or-stdout" },
}
