-- The managers of a Python project's environment, which share most of their subcommands.

---The name may be that of a task in the project's settings, which hides a program of the same name.
local function run_task(_, call)
  local tasks = require "luahook.describe.tasks"
  local name = call.arguments[1] or ""
  local is_module = name:find "^python[%d.]*$" and call.arguments[2] == "-m"
  tasks.add_run(call, tasks.kind(is_module and call.arguments[3] or name))
  if name == "test" and call.arguments[2] then call:unknown("is passed on to a task", call.arguments[2]) end
end

return {
  loads_project = true,
  names = "poetry pipenv pdm hatch rye pixi",
  options = "-h -V --version -q --quiet -v --verbose --no-ansi --no-interaction",
  inert = "--help",
  folder = "--directory= -C=",
  when = { ["--project= -P= --manifest-path="] = "read" },
  subcommands = {
    run = {
      wraps = "command",
      options = "-e= --environment= --frozen --locked",
      when = { ["-p="] = "read" },
      inspect = run_task,
    },
    ["install sync lock update upgrade init new self global"] = { syntax = "any-words", effects = "run:install" },
    ["add remove uninstall"] = { syntax = "any-words", effects = "run:install, write ./pyproject.toml" },
    ["show list graph tree info"] = { options = "--tree", effects = "run:lint", operands = "text" },
    ["check lint"] = { effects = "run:lint" },
    fmt = {
      effects = "run:format",
      operands = "write partial",
      default = ".",
      when = { ["--check"] = { rest = "read" } },
    },
    test = { effects = "run:test", operands = "read" },
    build = { options = "-f= --format= -t= --target=", effects = "run:build" },
    publish = {
      options = "--build --no-build -r= --repository= --repo= -u= --username= --skip-existing",
      effects = "run:build, send:publish registry:pypi",
      when = { ["--dry-run"] = { instead = "run:build" } },
    },
  },
}
