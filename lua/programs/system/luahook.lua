local changes = { syntax = "any-words", inert = "-h --help", effects = "change agent:hooks" }

return {
  subcommands = {
    ["init uninstall add remove update import use"] = changes,
    ["list log help why completions"] = { syntax = "any-words", effects = "read luahook:state" },
    -- These run the handlers.
    ["try check test replay run"] = { syntax = "any-words", effects = "run luahook:handlers" },
    ["new plugin"] = changes,
    undo = {
      options = "--turn --id= --all --json",
      operands = "text",
      effects = "change luahook:saved-files",
      when = {
        ["--list"] = { instead = "read luahook:state" },
        -- Lower limits drop what is saved.
        ["--forget --max-size= --keep-days="] = { instead = "destroy luahook:undo-store" },
      },
    },
  },
}
