return {
  loads_project = true,
  options = "--edition= --crate-type= --crate-name= --test -O -g -A= -W= -D= --cfg= --error-format= --color= -v",
  inert = "-V --version -h --help --explain=",
  effects = "run:build",
  operands = "read",
  when = { ["-o="] = "write:replace", ["--out-dir="] = "write partial" },
  inspect = require("luahook.describe.words").check_option_files,
}
