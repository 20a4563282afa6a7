return {
  names = "pyright basedpyright",
  options = "--outputjson --stats --verbose --warnings --level= --pythonversion= --pythonplatform= -w --watch",
  effects = "run:lint",
  operands = "read",
  when = { ["-p= --project= --pythonpath= --venvpath="] = "run" },
}
