return {
  wraps = "command",
  syntax = "elsewhere",
  options = "-a -m -u -i -n -p -t= -S= -G= --target=",
  effects = "change system:privileges",
}
