local function run(command, call)
  local interpreter = require "luahook.describe.interpreter"
  if command:flag("-v", "-m", "--modules", "--ini") and not command:flag("-r", "-f") and not call.arguments[1] then
    return
  end
  if command:flag "-S" then return call:add "run" end
  if command:flag "-l" and not command:flag "-r" then
    for _, file in ipairs(call.arguments) do
      call:add("read", file)
    end
    return call:add "run:lint"
  end
  local script = command:value "-f"
  if script then return interpreter.run_script(command, call, "php", { script, table.unpack(call.arguments) }) end
  -- The words after `--` are for code that comes from the input.
  if command.words[2] == "--" then return interpreter.run_script(command, call, "php", {}) end
  interpreter.run(command, call, "php", "-r")
end

return {
  syntax = "options-first",
  options = "-r= -f= -l -n -q -S= -t= -v -m --modules --ini",
  when = { ["-c="] = "run", ["-d="] = "run php:setting/{}" },
  inspect = run,
}
