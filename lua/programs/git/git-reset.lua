local git = require "luahook.describe.git"

return {
  syntax = git.SYNTAX,
  options = git.PATHS .. " -N -p --soft --mixed --refresh --intent-to-add --patch --recurse-submodules",
  effects = "change git:index, change:rewrite git:history",
  operands = "text",
  when = {
    ["--hard --merge"] = "write:discard partial {repository}",
    ["--keep"] = "change git:work-tree",
    ["--pathspec-from-file="] = "read:use",
  },
}
