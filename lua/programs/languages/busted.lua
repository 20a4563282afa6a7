return {
  loads_project = true,
  options = [[-p= --pattern= --exclude-pattern= -t= --tags= --exclude-tags= --filter= --filter-out= -r= --run=
    --repeat= --seed= -c --coverage -v --verbose -l --list -k --keep-going --no-keep-going --lazy --shuffle --sort
    --defer-print]],
  folder = "-C= --directory=",
  effects = "run:test",
  operands = "read",
  when = {
    ["-f= --config-file= --helper= --lua= -m= --lpath= --cpath="] = "run",
    ["-e="] = "run:text lua:statement",
    ["-o= --output="] = { inspect = require("luahook.describe.words").check_reporters("-o", "--output") },
  },
}
