return {
  options = "-n= -m -v -s -u -NUM",
  effects = "read system:processes",
  operands = "text",
  when = { ["-k --kill"] = { rest = "destroy process:using/{}" } },
}
