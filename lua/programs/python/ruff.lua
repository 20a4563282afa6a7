return {
  options = [[-h -V --version -q --quiet -s --silent -v --verbose -n --no-cache --isolated --preview --exclude=
    --extend-exclude= --force-exclude --target-version= --line-length= --stdin-filename= --output-format=]],
  inert = "--help",
  when = { ["--config="] = "run" },
  subcommands = {
    check = {
      options = [[--select= --ignore= --extend-select= --extend-ignore= --fixable= --unfixable= --no-fix
        --unsafe-fixes --show-fixes --diff --statistics -e --exit-zero --exit-non-zero-on-fix --show-files
        --show-settings -w --watch]],
      effects = "run:lint",
      operands = "read",
      default = ".",
      when = { ["--fix --fix-only --add-noqa"] = { rest = "write partial" }, ["-o= --output-file="] = "write:replace" },
    },
    format = {
      effects = "run:format",
      operands = "write partial or-stdout",
      default = ".",
      when = { ["--check --diff"] = { rest = "read" } },
    },
    ["rule linter version config"] = { operands = "text" },
    clean = { effects = "delete recursive ./.ruff_cache" },
  },
}
