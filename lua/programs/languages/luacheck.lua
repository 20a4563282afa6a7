return {
  loads_project = true,
  options = [[-q --quiet --codes --ranges --no-color -g --no-global -u --no-unused -r --no-redefined -a
    --no-unused-args --std= -i= --ignore= -e= --enable= -o= --only= --globals= --read-globals= --exclude-files=
    --max-line-length= --no-max-line-length --no-config --no-cache -j= --jobs=]],
  effects = "run:lint",
  operands = "read",
  when = {
    ["--config= --default-config="] = "run",
    ["--formatter="] = { inspect = require("luahook.describe.words").check_reporters "--formatter" },
  },
}
