return {
  loads_project = true,
  options = [[-c --check -l --list-different -u --ignore-unknown --log-level= --no-color --cache --no-config
    --no-editorconfig --no-error-on-unmatched-pattern --single-quote --no-semi --use-tabs --tab-width=
    --print-width= --trailing-comma= --prose-wrap= --end-of-line= --stdin-filepath=]],
  inert = "-h --help -v --version",
  effects = "run:format",
  operands = "read",
  when = {
    ["-w --write"] = { inspect = require("luahook.describe.words").write_patterns },
    ["--config="] = "run",
    ["--plugin="] = "run module:{}",
    ["--ignore-path="] = "read:use",
  },
}
