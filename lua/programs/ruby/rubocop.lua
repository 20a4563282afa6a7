return {
  loads_project = true,
  names = "rubocop standardrb",
  options = [[--only= --except= -l --lint -P --parallel -D --display-cop-names --force-exclusion --fail-level=
    --color --no-color]],
  effects = "run:lint",
  operands = "read",
  default = ".",
  when = {
    ["-a -A -x --autocorrect --autocorrect-all --auto-correct --fix-layout --fix"] = { rest = "write partial" },
    ["-c= --config="] = "run",
    ["-r= --require= --plugin="] = "run module:{}",
    ["-o= --out="] = "write:replace",
    ["-f= --format="] = { inspect = require("luahook.describe.words").check_reporters("-f", "--format") },
  },
}
