local function scripts() return require "luahook.describe.tasks.package" end

local function run(command, call)
  local interpreter = require "luahook.describe.interpreter"
  local name = call.arguments[1] or ""
  if command:flag("-e", "--eval", "-p", "--print") then
    interpreter.run(command, call, "javascript", "-e", "--eval", "-p", "--print")
  elseif name == "-" or name:find "/" or name:find "%.sh$" or name:find "%.[cm]?[jt]sx?$" then
    interpreter.run_script(command, call, "javascript", call.arguments)
  else
    scripts().run_script_or_program(command, call, call.arguments)
  end
end

return {
  syntax = "options-first",
  options = [[-h -v --version --revision -b --bun --silent --smol --watch --hot --if-present --no-install
    --workspaces --elide-lines= -e= --eval= -p= --print=]],
  inert = "--help",
  folder = "--cwd=",
  scope = "-F= --filter=",
  variables = "NODE_ENV",
  when = {
    ["-r= --preload= --require= --import="] = "run module:{}",
    ["-c? --config?"] = "run",
    ["--env-file="] = "read:use, unknown:variable",
  },
  inspect = run,
  subcommands = {
    run = { syntax = "options-first", inspect = run },
    test = {
      options = [[-t= --test-name-pattern= --timeout= --bail? --rerun-each= --only --todo --concurrent
        --max-concurrency= --randomize --seed= --coverage --coverage-reporter= --reporter= --dots --only-failures
        --pass-with-no-tests -u --update-snapshots]],
      effects = "run:test",
      operands = "read",
      when = { ["--coverage-dir="] = "write partial", ["--reporter-outfile="] = "write:replace" },
    },
    build = {
      options = [[--target= --format= --minify --sourcemap? --splitting --compile -e= --external= --packages=
        --production]],
      effects = "run:build",
      operands = "read",
      when = { ["--outdir="] = "write partial", ["--outfile="] = "write:replace" },
    },
    x = {
      wraps = "command",
      when = { ["-p= --package="] = "run:install registry:npm/{}" },
      inspect = function(command, call) scripts().fetch_or_execute(command, call) end,
    },
    exec = { wraps = "text" },
    ["install i add a remove rm update link unlink ci"] = {
      options = [[-d -D --dev --optional --peer -E --exact -p --production --frozen-lockfile --no-save
        --lockfile-only -f --force --latest --ignore-scripts --no-cache --verbose --dry-run]],
      effects = "run:install, write ./bun.lock",
      operands = "write ./package.json",
      when = { ["-g --global"] = { instead = "run:install", rest = "text" } },
    },
    ["create c init upgrade"] = { syntax = "any-words", effects = "run:install" },
    ["repl patch"] = { syntax = "any-words", effects = "run" },
    ["outdated info"] = { effects = "read registry:npm", operands = "text" },
    audit = { effects = "send registry:npm" },
    why = { effects = "read:names ./", operands = "text" },
    pm = {
      subcommands = {
        ["ls bin hash untrusted"] = { options = "--all -g", effects = "read:names ./" },
        ["view whoami"] = { effects = "read registry:npm", operands = "text" },
        pack = { options = "--dry-run", effects = "run", when = { ["--destination="] = "write partial" } },
      },
    },
    publish = {
      options = "--access= --tag= --otp= --dry-run",
      operands = "read:copy recursive",
      inspect = function(command, call) scripts().publish(command, call) end,
    },
  },
}
