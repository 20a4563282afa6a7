return {
  options = [[-d -r -t -l -z --long --name-only --name-status --object-only --full-name --full-tree --abbrev?
    --format=]],
  effects = "read git:history",
  operands = "text",
}
