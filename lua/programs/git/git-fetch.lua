local git = require "luahook.describe.git"

return {
  syntax = git.SYNTAX,
  options = [[-a -f -k -p -P -n -t -q -v -u -j= -o= --all --append --atomic --depth= --deepen= --shallow-since=
    --unshallow --force --keep --multiple --prune --prune-tags --tags --refetch --recurse-submodules? --jobs=
    --filter= --quiet --verbose --progress --set-upstream --update-head-ok --server-option=]],
  inert = "--dry-run",
  effects = "read network:git, change git:refs",
  when = { ["--upload-pack="] = "run" },
  inspect = git.note_transport,
}
