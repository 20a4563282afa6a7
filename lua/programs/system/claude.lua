local settings = {
  syntax = "any-words",
  effects = "read agent:settings",
  subcommands = {
    ["set add add-* remove install uninstall enable disable"] = {
      syntax = "any-words",
      inert = "-h --help",
      effects = "change agent:settings",
    },
  },
}

return {
  names = "claude codex gemini copilot",
  syntax = "any-words",
  effects = "run agent:session, send network:model",
  subcommands = { ["config plugin mcp extensions"] = settings },
}
