return {
  loads_project = true,
  options = [[-g= --grep= -f= --fgrep= -i --invert -t= --timeout= -b --bail --exit --recursive -p --parallel -j=
    --jobs= --retries= -w --watch -c --color --no-color --full-trace --check-leaks --forbid-only --extension=]],
  inert = "-h --help -V --version",
  variables = "NODE_ENV",
  effects = "run:test",
  operands = "read",
  when = {
    ["--config= --file="] = "run",
    ["-r= --require="] = "run module:{}",
    ["-R= --reporter="] = { inspect = require("luahook.describe.words").check_reporters("-R", "--reporter") },
  },
}
