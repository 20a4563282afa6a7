return {
  names = "git-blame git-annotate",
  options = [[-b -c -e -f -l -n -p -s -t -w -L= -M? -C? --root --show-stats --porcelain --line-porcelain
    --incremental --date= --show-name --show-number --show-email --abbrev? --ignore-rev= --first-parent --since=
    --color-lines --color-by-age]],
  effects = "read git:history",
  operands = "read if-path",
  when = { ["--contents="] = "read", ["-S= --ignore-revs-file="] = "read:use" },
}
