local reads_settings = { options = "--json --short --debug --format= -E= --enable=", effects = "run:lint" }

return {
  options = "-h --version -v --verbose --color= --no-config",
  inert = "--help",
  variables = "GOOS GOARCH CGO_ENABLED GOGC",
  when = { ["-c= --config="] = "run" },
  subcommands = {
    run = {
      options = [[-E= --enable= -D= --disable= --enable-only= --enable-all --disable-all --default= --fast
        --fast-only -n --new --new-from-rev= --new-from-merge-base= --whole-files --build-tags= --timeout= --tests
        -j= --concurrency= --max-issues-per-linter= --max-same-issues= --issues-exit-code= --show-stats
        --uniq-by-line --allow-parallel-runners]],
      effects = "run:lint",
      operands = "read",
      default = ".",
      when = {
        ["--fix"] = { inspect = require("luahook.describe.words").write_patterns },
        ["--new-from-patch="] = "read:use",
        ["--out-format="] = { inspect = require("luahook.describe.words").check_reporters "--out-format" },
      },
    },
    fmt = {
      effects = "run:format",
      options = "-d --diff",
      operands = "read",
      inspect = function(command, call)
        if not command:flag("-d", "--diff") then require("luahook.describe.words").write_patterns(command, call) end
      end,
    },
    ["linters formatters"] = reads_settings,
    config = { subcommands = { ["path verify"] = reads_settings } },
    ["version help"] = { options = "--json --short --debug --format=", operands = "text" },
    cache = { subcommands = { status = {}, clean = { effects = "change golangci-lint:cache" } } },
  },
}
