return {
  syntax = "abbreviates negates",
  options = [[-s -b -v -z -u? -M? --short --branch --show-stash --porcelain? --long --verbose --untracked-files?
    --ignore-submodules? --ignored? --column? --ahead-behind --renames --find-renames?]],
  effects = "read git:status",
  operands = "read:names",
}
