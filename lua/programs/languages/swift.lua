return {
  loads_project = true,
  syntax = "single-dash",
  options = "--version -version -h -c= --configuration= -v --verbose -q --quiet",
  inert = "--help",
  folder = "--package-path=",
  operands = { first = "run", rest = "text" },
  effects = "run",
  subcommands = {
    build = { options = "--target= --product= --build-tests --show-bin-path", effects = "run:build" },
    test = { options = "--filter= --skip= --parallel --skip-build --enable-code-coverage", effects = "run:test" },
    run = { syntax = "options-first", effects = "run", operands = "text" },
    package = {
      subcommands = {
        ["clean reset"] = { effects = "delete recursive ./.build" },
        ["resolve update"] = { effects = "run:install, write ./Package.resolved", operands = "text" },
        ["describe show-dependencies dump-package"] = { effects = "run:build" },
      },
    },
  },
}
