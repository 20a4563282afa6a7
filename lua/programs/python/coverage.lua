local function run_python(command, call)
  local module = command:value "-m"
  if module then return call:run_words { "python", "-m", module, table.unpack(call.arguments) } end
  call:run_words { "python", table.unpack(call.arguments) }
end

return {
  loads_project = true,
  options = "-q --quiet --include= --omit= -i --ignore-errors",
  when = { ["--rcfile="] = "run", ["--data-file="] = "write" },
  subcommands = {
    run = {
      syntax = "options-first",
      options = "-m. -a --append --branch -p --parallel-mode --source=",
      effects = "run:test",
      inspect = run_python,
    },
    ["report html xml json lcov"] = {
      options = "-m --show-missing --skip-covered --skip-empty --fail-under= --sort= --format= --precision=",
      effects = "run:test",
      operands = "read",
      when = { ["-o="] = "write:replace or-stdout", ["-d= --directory="] = "write partial" },
    },
    combine = { effects = "run:test", operands = "delete partial" },
    erase = { effects = "delete ./.coverage" },
  },
}
