---Any other variable may name a program or a script, as CMAKE_C_COMPILER and CMAKE_TOOLCHAIN_FILE do.
local HARMLESS_VARIABLES <const> = [[CMAKE_BUILD_TYPE CMAKE_EXPORT_COMPILE_COMMANDS CMAKE_C_STANDARD
  CMAKE_CXX_STANDARD CMAKE_VERBOSE_MAKEFILE]]

---What `cmake -E` does, as the usual programs.
local COMMANDS <const> = {
  rm = "rm",
  remove = "rm",
  remove_directory = "rm -r",
  make_directory = "mkdir -p",
  copy = "cp",
  copy_if_different = "cp",
  copy_directory = "cp -r",
  rename = "mv",
  touch = "touch",
  echo = "echo",
  cat = "cat",
  env = "env",
}

local function build(command, call)
  local tasks = require "luahook.describe.tasks"
  local targets = command:values("-t", "--target")
  for _, operand in ipairs(call.arguments) do
    if not operand:find "^%d+$" then targets[#targets + 1] = operand end
  end
  for _, target in ipairs(targets[1] and targets or { "all" }) do
    if target == "clean" then call:add("delete partial", command:value "--build") end
    tasks.add_run(call, target == "clean" and "build" or tasks.kind(target))
  end
end

local function configure(command, call)
  local words = require "luahook.describe.words"
  for _, definition in ipairs(command:values "-D") do
    local name, value = definition:match "^([^:=]*)[^=]*=?(.*)"
    local is_switch = words.among(value:upper(), "ON OFF TRUE FALSE 0 1") and not name:find "^CMAKE_"
    if not is_switch and not words.among(name, HARMLESS_VARIABLES) then call:add("run cmake:variable/{}", name) end
  end
  for _, folder in ipairs(call.arguments) do
    call:add("read", folder)
  end
  call:add "run:build"
end

local function run(command, call)
  local tool = command:value "-E"
  if tool and COMMANDS[tool] then
    call:run_shell(COMMANDS[tool] .. ' "$@"', { arguments = call.arguments })
  elseif tool then
    call:unknown("is a command of cmake that is not described", tool)
  elseif command:flag "--build" then
    build(command, call)
  elseif not command:flag("-P", "--install") then
    configure(command, call)
  end
end

return {
  syntax = "single-dash attaches",
  options = [[-D= -G= -E. --preset= --fresh --config= -t= --target= -j? --parallel? --clean-first -v --verbose -Wdev
    -Wno-dev --log-level=]],
  inert = "--version --help",
  when = {
    ["-S= --build="] = "read",
    ["-B= --prefix="] = "write partial",
    ["-P= -C= --toolchain="] = "run",
    ["--install="] = "run:install",
  },
  inspect = run,
}
