return {
  names = "ruby jruby",
  syntax = "options-first",
  options = "-e= -n -p -a -l -w -v -W? -i? -F? -E= -0? --disable-gems --yjit",
  inert = "--version -h --help",
  folder = "-C=",
  when = { ["-r="] = "run module:{}", ["-I="] = "read" },
  inspect = function(command, call)
    if command:flag "-v" and #command.words == 2 then return end
    local interpreter = require "luahook.describe.interpreter"
    interpreter.filter_files(command, call, interpreter.run(command, call, "ruby", "-e"))
  end,
}
