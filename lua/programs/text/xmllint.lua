return {
  syntax = "single-dash",
  options = "--format --noout --nonet --html --xpath= --recover --noblanks",
  operands = "read",
  when = { ["-o= --output="] = "write:replace", ["--schema="] = "read:use" },
}
