return {
  loads_project = true,
  options = "-h -V --version --color=",
  inert = "--help",
  effects = "run:lint, write partial ./",
  when = { ["-c= --config="] = "run" },
  subcommands = {
    -- Many hooks mend the files that they check.
    run = {
      options = "-a --all-files -v --verbose --show-diff-on-failure --from-ref= --to-ref= --hook-stage=",
      effects = "run:lint, write partial ./",
      operands = "text",
      when = { ["--files"] = { rest = "write" } },
    },
    ["install uninstall"] = {
      options = "-f --overwrite -t= --hook-type=",
      effects = "write {repository}/.git/hooks/pre-commit",
      when = { ["--install-hooks"] = "run:install" },
    },
    autoupdate = { effects = "run:install, write ./.pre-commit-config.yaml" },
    ["clean gc"] = { effects = "change pre-commit:cache" },
  },
}
