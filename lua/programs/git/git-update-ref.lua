return {
  syntax = "abbreviates negates",
  options = "-m= -z --deref --create-reflog",
  operands = { first = "change git:ref/{}", rest = "text" },
  when = { ["-d"] = { first = "destroy git:ref/{}" }, ["--stdin"] = "unknown:text" },
}
