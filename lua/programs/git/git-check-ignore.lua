return {
  names = "git-check-ignore git-check-attr",
  options = "-a -q -v -z -n --all --cached --quiet --verbose --stdin --non-matching --no-index",
  effects = "read git:status",
  operands = "text",
}
