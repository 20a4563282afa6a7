return {
  syntax = "negates",
  options = [[-q --add --remove --refresh --really-refresh --assume-unchanged --skip-worktree --chmod=
    --force-remove --cacheinfo=]],
  effects = "change:hide git:index",
  operands = "read:names",
}
