return {
  role = "printf",
  syntax = "options-first succeeds",
  operands = "text",
  when = { ["-v="] = "unknown:variable" },
}
