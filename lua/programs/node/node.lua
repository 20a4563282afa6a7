local function run(command, call)
  local interpreter = require "luahook.describe.interpreter"
  if command:flag "--run" then
    return require("luahook.describe.tasks.package").run_script(command, call, command:value "--run", call.arguments)
  end
  if command:flag("--test", "-c", "--check") and not command:flag("-e", "--eval", "-p", "--print") then
    call:add(command:flag "--test" and "run:test" or "run:lint")
    for _, path in ipairs(call.arguments) do
      call:add("read", path)
    end
    return require("luahook.describe.words").check_passed_options(call, call.arguments, "")
  end
  if command:flag("-p", "--print") and not command:flag("-e", "--eval") and call.arguments[1] then
    return interpreter.run_text(command, call, "javascript", call.arguments[1])
  end
  interpreter.run(command, call, "javascript", "-e", "--eval")
end

return {
  names = "node nodejs tsx ts-node",
  syntax = "options-first",
  options = [[-e= --eval= -p --print -c --check --test --run= --input-type= --no-warnings --no-deprecation
    --trace-warnings --trace-deprecation --trace-uncaught --enable-source-maps --expose-gc --max-old-space-size=
    --stack-size= --unhandled-rejections= --watch --experimental-strip-types --experimental-transform-types
    --experimental-vm-modules --experimental-test-coverage --test-only --test-name-pattern= --test-skip-pattern=
    --test-concurrency= --test-timeout= --test-force-exit --transpile-only]],
  inert = "-v --version -h --help",
  variables = "NODE_ENV",
  when = {
    ["-r= --require= --import= --loader= --experimental-loader="] = "run module:{}",
    ["--test-reporter="] = { inspect = require("luahook.describe.words").check_reporters "--test-reporter" },
    ["--env-file= --env-file-if-exists="] = "read:use, unknown:variable",
    ["--tsconfig="] = "read:use",
    ["--inspect? --inspect-brk?"] = "run node:inspector",
  },
  inspect = run,
}
