local git = require "luahook.describe.git"

return {
  names = "git-add git-stage",
  syntax = git.SYNTAX,
  options = git.PATHS
    .. " -v -A -u -N --verbose --all --update --intent-to-add --refresh --ignore-errors --renormalize"
    .. " --sparse --chmod= --ignore-removal",
  inert = "-n --dry-run",
  effects = "change git:index",
  operands = "read:names",
  when = {
    ["-f --force"] = { rest = "read:copy recursive" },
    ["--pathspec-from-file="] = "read:use",
    ["-p -i -e --patch --interactive --edit"] = "run git:configured-program",
  },
}
