return {
  options = [[-f -d= --force --prune-empty --all --original= --subdirectory-filter= --tag-name-filter= --env-filter=
    --tree-filter= --index-filter= --parent-filter= --msg-filter= --commit-filter=]],
  inert = "-h --help",
  effects = "destroy git:history, run:text",
  operands = "text",
}
