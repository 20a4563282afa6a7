local git = require "luahook.describe.git"

---`takes` says what the commit holds, unless that is only some paths or some changes.
---@param command luahook.Command
---@param call luahook.Inspection
local function inspect(command, call)
  local takes_part = call.arguments[1] or command:flag("-p", "--patch", "--interactive", "--pathspec-from-file")
  local takes = command:flag("-a", "--all") and "tracked" or "staged"
  call:add("change:commit git:history", nil, not takes_part and { takes = takes } or nil)
end

return {
  syntax = git.SYNTAX,
  options = git.PATHS
    .. [[ -a -s -v -o -i -m= -C= -S? -u? --all --signoff --verbose --only --include --message= --reuse-message=
    --author= --date= --fixup= --squash= --trailer= --cleanup= --allow-empty --allow-empty-message --reset-author
    --no-edit --status --gpg-sign? --untracked-files? --verify]],
  inert = "--dry-run --short --porcelain",
  inspect = inspect,
  operands = "read:names",
  when = {
    ["-F= --file= -t= --template="] = "read:copy",
    ["--pathspec-from-file="] = "read:use",
    ["-n --no-verify"] = "change:skip git:hooks",
    ["--amend"] = "change:rewrite git:history",
    ["-e -p -c= --edit --patch --interactive --reedit-message="] = "run git:configured-program",
  },
}
