return {
  loads_project = true,
  options = [[--ext= --quiet --max-warnings= --color --no-color --cache --no-cache --cache-strategy= --no-ignore
    --ignore-pattern= --no-inline-config --report-unused-disable-directives --no-error-on-unmatched-pattern
    --no-warn-ignored --fix-dry-run --fix-type= --stdin --stdin-filename= --debug --print-config= --rule=]],
  inert = "-h --help -v --version",
  effects = "run:lint",
  operands = "read",
  default = ".",
  when = {
    ["--fix"] = { inspect = require("luahook.describe.words").write_patterns },
    ["-o= --output-file= --cache-location="] = "write:replace",
    ["-c= --config= --rulesdir="] = "run",
    ["--plugin= --parser="] = "run module:{}",
    ["-f= --format="] = { inspect = require("luahook.describe.words").check_reporters("-f", "--format") },
  },
}
