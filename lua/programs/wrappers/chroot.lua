return {
  wraps = "command",
  syntax = "abbreviates elsewhere runs-input",
  skips = 1,
  options = "--userspec= --groups=",
  effects = "change system:privileges",
}
