return {
  options = "-h -q --quiet -V --verbose",
  inert = "--help",
  subcommands = {
    ["install i update pristine"] = { syntax = "any-words", effects = "run:install" },
    ["uninstall cleanup"] = {
      options = "-a --all -x -I -v= --version=",
      effects = "change ruby:gems",
      operands = "text",
    },
    ["list info which contents env environment"] = {
      options = "-l --local -i",
      effects = "read ruby:gems",
      operands = "text",
    },
    build = { effects = "run:build", operands = "read", when = { ["-o= --output="] = "write:replace" } },
    push = {
      options = "--host= -k= --key= --otp=",
      effects = "send:publish registry:rubygems",
      operands = "read:copy",
    },
    yank = {
      options = "-v= --version= --platform= --host= -k= --key= --otp=",
      operands = "destroy registry:rubygems/{}",
    },
  },
}
