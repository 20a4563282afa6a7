local git = require "luahook.describe.git"

return {
  names = "git-difftool git-mergetool",
  syntax = git.SYNTAX,
  options = "-y -d -t= --tool= --prompt --dir-diff --cached --staged",
  shell_text = "-x= --extcmd=",
  effects = "run git:configured-program",
  operands = "read if-path",
}
