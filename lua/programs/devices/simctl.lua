return {
  subcommands = {
    ["erase delete"] = {
      operands = "destroy device:simulator/{}",
      -- Those whose runtime is gone cannot be started any more.
      subcommands = { unavailable = { effects = "change device:simulator/*" } },
    },
    uninstall = { operands = { first = "text", rest = "destroy device:app/{}" } },
    ["list listapps appinfo getenv get_app_container"] = { syntax = "any-words", effects = "read device:simulator/*" },
    ["boot bootstatus shutdown create clone install launch terminate openurl push privacy status_bar ui"] = {
      syntax = "any-words",
      effects = "change device:simulator/*",
    },
  },
}
