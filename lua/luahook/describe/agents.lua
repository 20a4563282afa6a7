-- What the programs of coding agents have in common: they start a session, or change their own settings.

local SETTINGS <const> = {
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

---@param names string
---@param subcommands table<string, table> Those that the program has besides.
---@return table description
return function(names, subcommands)
  subcommands["config plugin mcp extensions"] = SETTINGS
  return {
    names = names,
    syntax = "any-words",
    effects = "run agent:session, send network:model",
    subcommands = subcommands,
  }
end
