-- It runs the command that follows, and shortens its output.
return {
  wraps = "command",
  options = "-v -u --verbose --ultra-compact",
  effects = "run system:wrapper",
  subcommands = { ["proxy err summary"] = { wraps = "command", effects = "run system:wrapper" } },
}
