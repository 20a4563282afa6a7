local patch = require "luahook.describe.patch"

return {
  names = "git-apply git-am",
  syntax = "abbreviates negates",
  options = [[-3 -R -v -q -z -s -k -p= -C= --3way --reverse --verbose --quiet --index --cached --reject --recount
    --unidiff-zero --ignore-whitespace --ignore-space-change --whitespace= --exclude= --include= --allow-empty
    --signoff --keep --continue --skip --abort]],
  inert = "--check --stat --numstat --summary",
  inspect = function(command, call)
    if command:flag "--cached" then return call:add "change git:index" end
    patch.report(command, call, call.arguments, tonumber(command:value "-p") or 1)
  end,
}
