return {
  syntax = "abbreviates",
  options = "-q -b= --quiet --bare --initial-branch= --object-format= --shared?",
  effects = "change git:repository",
  operands = "write:create",
  default = ".",
  when = { ["--template="] = "read:copy recursive", ["--separate-git-dir="] = "write:create recursive" },
}
