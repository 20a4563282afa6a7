return {
  loads_project = true,
  options = "-h -V --version",
  inert = "--help",
  subcommands = {
    test = {
      options = [[-g= --grep= --grep-invert= --project= -j= --workers= --retries= --repeat-each= --timeout= -x
        --max-failures= --headed --list --last-failed --quiet --shard= --trace= -u --update-snapshots?]],
      effects = "run:test",
      operands = "read",
      when = {
        ["-c= --config="] = "run",
        ["--output="] = "delete recursive, write partial",
        ["--reporter="] = { inspect = require("luahook.describe.words").check_reporters "--reporter" },
      },
    },
    ["install install-deps"] = {
      options = "--with-deps --force --only-shell",
      effects = "run:install",
      operands = "text",
    },
    ["show-report show-trace codegen open"] = { effects = "run", operands = "text" },
  },
}
