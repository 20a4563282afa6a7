return {
  options = "-D -E --detail --examine --scan --level= --raid-devices=",
  operands = "read:names",
  when = { ["-C --create --zero-superblock"] = { rest = "write:format" } },
}
