return {
  options = "-c -f -i -q -s -Q=",
  operands = "write:shred, delete",
  when = { ["-r"] = { recursive = true } },
}
