return {
  names = "wc gwc",
  syntax = "abbreviates",
  options = "-c -l -L -m -w --bytes --chars --lines --max-line-length --words --total=",
  operands = "read:names",
  when = { ["--files0-from="] = "read, unknown:word" },
}
