local installs = { syntax = "any-words", effects = "run:install" }
local lists = { options = "--installed", effects = "read rust:toolchains", operands = "text" }

return {
  loads_project = true,
  options = "-h -V --version -q --quiet -v --verbose",
  inert = "--help",
  subcommands = {
    ["show which"] = lists,
    ["install update default override self"] = installs,
    ["toolchain target component"] = {
      subcommands = {
        list = lists,
        ["add install"] = installs,
        ["remove uninstall"] = { effects = "change rust:toolchains", operands = "text" },
      },
    },
    run = { wraps = "command", skips = 1, operands = "run rust:toolchain/{}" },
  },
}
