---The tools with which a project is built and checked. Every module is a `run` effect, since Python looks for it, and
---for all that it imports, in the current folder first.
local DEVELOPMENT_MODULES <const> =
  "pytest unittest tox nox ruff black isort flake8 pylint mypy pyright coverage py_compile compileall"

local PROGRAMS_OF_MODULES <const> = { pre_commit = "pre-commit", django = "django-admin" }

local function run_module(call, module)
  local words = require "luahook.describe.words"
  local program = PROGRAMS_OF_MODULES[module] or module
  local how = words.among(module, DEVELOPMENT_MODULES) and (require("luahook.describe.tasks").kind(module) or "build")
  call:add(how and "run:" .. how .. " module:{}" or "run module:{}", module)
  if call:describes(program) then call:run_words(words.command(program, call.arguments)) end
end

local function run(command, call)
  local module = command:value "-m"
  if module then return run_module(call, module) end
  require("luahook.describe.interpreter").run(command, call, "python", "-c")
end

return {
  names = "python pypy py",
  syntax = "options-first",
  options = "-c. -m. -b -B -d -E -I -O -P -q -s -S -u -v -x",
  inert = "-V --version -h --help",
  variables = "PYTHONUNBUFFERED PYTHONDONTWRITEBYTECODE PYTHONHASHSEED PYTHONUTF8",
  when = {
    ["-i"] = "run:text",
    ["-X="] = "run python:option/{}",
    -- A filter of warnings may name a class, whose module is then imported.
    ["-W="] = {
      inspect = function(command, call)
        for _, filter in ipairs(command:values "-W") do
          if filter:find "[.\0]" then call:add("run module:{}", filter) end
        end
      end,
    },
  },
  inspect = run,
}
