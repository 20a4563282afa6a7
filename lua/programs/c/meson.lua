return {
  loads_project = true,
  options = "-h --version",
  inert = "--help",
  folder = "-C=",
  subcommands = {
    ["setup configure"] = {
      options = "--buildtype= --reconfigure --backend= --werror --warnlevel=",
      effects = "run:build",
      operands = { first = "write partial", second = "read" },
      when = { ["-D="] = "run meson:option/{}", ["--cross-file= --native-file="] = "run" },
    },
    compile = {
      options = "-j= --jobs= -v --verbose",
      effects = "run:build",
      when = { ["--clean"] = "delete partial ./" },
    },
    test = {
      options = "-v --verbose -q --quiet --suite= --no-rebuild --print-errorlogs --repeat= -t= --list",
      effects = "run:test",
      operands = "text",
    },
    install = {
      options = "--no-rebuild --quiet",
      effects = "run:install",
      when = { ["--destdir="] = "write partial" },
    },
  },
}
