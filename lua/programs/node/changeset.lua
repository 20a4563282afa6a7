return {
  inert = "--help",
  options = "--version --empty",
  effects = "run, write partial ./.changeset",
  subcommands = {
    ["add init pre"] = { effects = "run, write partial ./.changeset", operands = "text" },
    status = { options = "--verbose --since=", effects = "run:lint", when = { ["--output="] = "write:replace" } },
    version = { options = "--snapshot? --ignore=", effects = "run, write partial ./, delete partial ./.changeset" },
    publish = { options = "--tag= --otp= --no-git-tag", effects = "run, send:publish registry:npm" },
  },
}
