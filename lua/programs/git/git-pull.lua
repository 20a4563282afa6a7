local git = require "luahook.describe.git"

return {
  syntax = git.SYNTAX,
  options = git.MERGING
    .. " -p -t -f -s= -r? -j? -o= --all --rebase? --prune --tags --force --depth= --unshallow --strategy="
    .. " --recurse-submodules?",
  inert = "--dry-run",
  effects = "read network:git, change git:history, change git:work-tree",
  when = { ["--upload-pack="] = "run", ["--no-verify"] = "change:skip git:hooks" },
  inspect = git.note_transport,
}
