return {
  options = "-d -f -l -m -s -v -z",
  operands = "write:shred, delete",
  when = { ["-r -R"] = { recursive = true } },
}
