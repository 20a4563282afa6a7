return {
  wraps = "command",
  options = "-q --quiet --from= -w= --with= -p= --python= --isolated",
  effects = "run:install",
}
