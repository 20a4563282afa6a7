return {
  syntax = "abbreviates negates",
  options = "-a -u -q -n --all --index --quiet",
  effects = "change git:work-tree",
  operands = "text",
  when = { ["-f --force"] = "write:discard partial {repository}", ["--prefix="] = "write partial" },
}
