return {
  names = "rimraf del-cli",
  options = "-g --glob -G --no-glob -v --verbose -f --force --preserve-root --no-preserve-root",
  inert = "-d --dry-run -h --help",
  folder = "--cwd=",
  inspect = function(command, call)
    require("luahook.describe.words").add_on_patterns(command, call, "delete recursive")
  end,
}
