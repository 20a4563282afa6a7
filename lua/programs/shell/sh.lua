local check_options = require "luahook.describe.shell_options"

return {
  names = "sh bash dash zsh ksh mksh ash rbash",
  role = "shell",
  syntax = "options-first",
  options = "-c -s -e -u -x -v -l -f --login --noprofile --norc --posix",
  inert = "-n --version --help",
  when = {
    ["--rcfile= --init-file="] = "run",
    ["-o="] = { inspect = check_options },
    ["+o= -O= +O="] = "unknown:variable",
  },
}
