return {
  names = "git-filter-repo bfg",
  options = [[-f --force --invert-paths --path= --path-glob= --path-regex= --path-rename= --subdirectory-filter=
    --to-subdirectory-filter= --strip-blobs-bigger-than= --replace-text= --mailmap= --refs= --delete-files=
    --delete-folders=]],
  inert = "-h --help --version",
  effects = "destroy git:history",
  operands = "text",
  when = { ["--analyze --dry-run"] = { instead = "read git:history, write partial {repository}/.git/filter-repo" } },
}
