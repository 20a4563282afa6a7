return {
  loads_project = true,
  options = [[-e= --example= -t= --tag= --fail-fast? --only-failures -n --next-failure --seed= --order= -b
    --backtrace --color --no-color -p --profile --dry-run -w --warnings]],
  variables = "RAILS_ENV RACK_ENV",
  effects = "run:test",
  operands = "read",
  when = {
    ["-r= --require="] = "run module:{}",
    ["-O= --options= -I="] = "run",
    ["-o= --out="] = "write:replace",
    ["-f= --format="] = { inspect = require("luahook.describe.words").check_reporters("-f", "--format") },
  },
}
