-- Nearly every subcommand evaluates the Gemfile, which is code.
return {
  loads_project = true,
  names = "bundle bundler",
  options = "-v --version -h --quiet -V --verbose --no-color",
  inert = "--help",
  variables = "RAILS_ENV RACK_ENV",
  effects = "run:install, write ./Gemfile.lock",
  when = { ["--gemfile="] = "run" },
  subcommands = {
    ["exec e"] = { wraps = "command", effects = "run:build" },
    ["install update lock"] = { syntax = "any-words", effects = "run:install, write ./Gemfile.lock" },
    ["add remove"] = { syntax = "any-words", effects = "run:install, write ./Gemfile, write ./Gemfile.lock" },
    ["check list show info"] = { options = "--path", effects = "run:build", operands = "text" },
    outdated = { effects = "run:build, read registry:rubygems", operands = "text" },
  },
}
