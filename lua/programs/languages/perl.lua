return {
  syntax = "options-first",
  options = "-e= -E= -n -p -a -l -w -W -c -s -T -i? -F? -C? -0 -1 -2 -3 -4 -5 -6 -7",
  inert = "-v --version -h",
  when = { ["-M? -m?"] = "run module:{}", ["-I="] = "read" },
  inspect = function(command, call)
    local interpreter = require "luahook.describe.interpreter"
    interpreter.filter_files(command, call, interpreter.run(command, call, "perl", "-e", "-E"))
  end,
}
