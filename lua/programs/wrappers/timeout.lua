return {
  names = "timeout gtimeout",
  wraps = "command",
  syntax = "abbreviates",
  skips = 1,
  options = "-v -s= -k= --signal= --kill-after= --preserve-status --foreground --verbose",
}
