return {
  options = "-m -i -u -v -q --empty --prefix= --aggressive --trivial",
  inert = "-n --dry-run",
  effects = "change git:index",
  operands = "text",
  when = {
    ["--reset"] = { when = { ["-u"] = "write:discard partial {repository}" } },
    ["-u"] = "change git:work-tree",
  },
}
