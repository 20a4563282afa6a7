local git = require "luahook.describe.git"

return {
  syntax = git.SYNTAX,
  options = git.PATHS
    .. [[ -a -s -v -o -i -m= -C= -S? -u? --all --signoff --verbose --only --include --message= --reuse-message=
    --author= --date= --fixup= --squash= --trailer= --cleanup= --allow-empty --allow-empty-message --reset-author
    --no-edit --status --gpg-sign? --untracked-files? --verify]],
  inert = "--dry-run --short --porcelain",
  effects = "change:commit git:history",
  operands = "read:names",
  when = {
    ["-F= --file= -t= --template="] = "read:copy",
    ["--pathspec-from-file="] = "read:use",
    ["-n --no-verify"] = "change:skip git:hooks",
    ["--amend"] = "change:rewrite git:history",
    ["-e -p -c= --edit --patch --interactive --reedit-message="] = "run git:configured-program",
  },
}
