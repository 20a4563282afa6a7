local git = require "luahook.describe.git"

return {
  syntax = git.SYNTAX,
  options = git.MERGING
    .. [[ -i -m -f -s= -C= -r? --onto= --keep-base --root --skip --interactive --merge --apply --autosquash --keep-empty
    --empty= --whitespace= --strategy= --rebase-merges? --update-refs --fork-point --force-rebase --edit-todo
    --reapply-cherry-picks --committer-date-is-author-date --ignore-date]],
  inert = "--show-current-patch",
  shell_text = "-x= --exec=",
  effects = "change:rewrite git:history, change git:work-tree",
  operands = "text",
  when = { ["--no-verify"] = "change:skip git:hooks", ["--abort"] = "destroy git:conflict-resolutions" },
}
