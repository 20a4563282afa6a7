local runs_tests = { effects = "run:test", operands = "read" }

return {
  loads_project = true,
  options = [[-h -v --version --run -w --watch --no-watch -t= --testNamePattern= --coverage --no-coverage
    --coverage.enabled --silent? --bail= --retry= --project= --changed? --passWithNoTests --testTimeout=
    --maxWorkers= --no-file-parallelism --no-color --globals --typecheck --shard= --exclude= -u --update]],
  inert = "--help",
  variables = "NODE_ENV",
  effects = "run:test",
  operands = "read",
  when = {
    ["-c= --config="] = "run",
    ["-r= --root= --dir="] = "read",
    ["--outputFile="] = "write:replace",
    ["--reporter="] = { inspect = require("luahook.describe.words").check_reporters "--reporter" },
  },
  subcommands = {
    ["run watch dev related bench list"] = runs_tests,
    init = { effects = "run:install", operands = "text" },
  },
}
