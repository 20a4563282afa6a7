-- The options on which a description may differ from the help of Debian's program.
return {
  -- The value is in the same word, or may be left out, though the help does not show that.
  ["7z"] = "-m -p -t",
  ["7za"] = "-m -p -t",
  ["7zr"] = "-m -p -t",
  ctest = "-j --parallel",
  ["git-branch"] = "--contains --merged",
  ["git-for-each-ref"] = "--contains --merged --no-contains --no-merged",
  ["git-tag"] = "--contains --merged",
  strace = "-q",

  -- A flag in another program of that description, or in BSD's. The value passes for one more file or word.
  dir = "-p -T",
  expand = "-t",
  ["git-commit-tree"] = "-m",
  ls = "-p -T",
  nm = "-t",
  strings = "-e -n -t",
  unexpand = "-t",
  vdir = "-p -T",

  -- The help is written in a way that the reader misreads.
  bq = "--dataset_id --format --location --project_id",
  cmake = "-E",
  curl = "-x --proxy",
  diff = "-C -U",
  gcloud = "--limit",
  ["git-commit"] = "--fixup",
  ["git-range-diff"] = "--diff-filter",
  jq = "--arg --argjson --rawfile --slurpfile",
  luacheck = "--globals --read-globals",
  mktemp = "-p",
  sort = "-c -C --check",
}
