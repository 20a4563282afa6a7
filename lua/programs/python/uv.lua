local installs = { syntax = "any-words", effects = "run:install" }

---Only Python can run such a file.
local function run_python_file(_, call)
  local script = call.arguments[1] or ""
  local is_python = script == "-" or script:find "%.py$" and not call:describes(script)
  if is_python then call:run_words { "python", table.unpack(call.arguments) } end
end

return {
  loads_project = true,
  options = [[-h -V --version -q --quiet -v --verbose --color= --no-progress --offline -n --no-cache --frozen
    --locked --no-sync --dev --no-dev --extra= --all-extras --group= --only-group= --all-groups --all-packages
    --package=]],
  inert = "--help",
  folder = "--directory=",
  when = {
    ["--project="] = "read",
    ["--config-file="] = "run",
    ["-p= --python="] = "run:install python:version/{}",
    ["--index= --default-index= --index-url= --extra-index-url="] = "run:install network:{}",
  },
  subcommands = {
    -- It first builds the project into its environment.
    run = {
      wraps = "command",
      options = "--active --isolated --no-project --exact",
      effects = "run:build",
      when = {
        ["-w= --with= --with-editable= --with-requirements="] = "run:install registry:pypi/{}",
        ["--env-file="] = "read:use, unknown:variable",
        ["-m --module -s --script"] = "run",
      },
      inspect = run_python_file,
    },
    ["sync lock"] = {
      options = "-U --upgrade -P= --upgrade-package= --reinstall --inexact --check --dry-run --no-install-project",
      effects = "run:install, write ./uv.lock",
    },
    ["add remove"] = {
      options = "--optional= --editable -U --upgrade -r=",
      effects = "run:install, write ./pyproject.toml, write ./uv.lock",
      operands = "text",
    },
    ["init self"] = installs,
    venv = {
      options = "--seed --clear",
      effects = "run:install",
      operands = "delete recursive, write:create",
      default = ".venv",
    },
    ["tree export"] = {
      options = "--depth= --no-hashes --format=",
      effects = "run:build",
      when = { ["-o= --output-file="] = "write:replace" },
    },
    build = {
      options = "--sdist --wheel",
      effects = "run:build",
      operands = "read",
      when = { ["-o= --out-dir="] = "write partial" },
    },
    publish = {
      options = "-t= --token= --publish-url=",
      inert = "--dry-run",
      effects = "send:publish registry:pypi",
      operands = "read:copy",
    },
    pip = {
      subcommands = {
        ["install sync"] = installs,
        compile = { syntax = "any-words", effects = "run:install", when = { ["-o= --output-file="] = "write" } },
        uninstall = { options = "--system", effects = "change python:packages", operands = "text" },
        ["list freeze show tree check"] = {
          options = "--system --format=",
          effects = "read python:packages",
          operands = "text",
        },
      },
    },
    tool = {
      subcommands = {
        run = { wraps = "command", options = "--from= -w= --with=", effects = "run:install" },
        ["install upgrade uninstall"] = installs,
        ["list dir"] = { effects = "read python:tools" },
      },
    },
    python = {
      subcommands = { ["install uninstall pin"] = installs, ["list find dir"] = { effects = "read python:versions" } },
    },
    cache = { subcommands = { dir = {}, ["clean prune"] = { effects = "change uv:cache", operands = "text" } } },
  },
}
