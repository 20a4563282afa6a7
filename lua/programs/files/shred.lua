return {
  names = "shred gshred",
  syntax = "abbreviates",
  options = "-f -v -x -z -n= -s= --force --verbose --exact --zero --iterations= --size=",
  operands = "write:shred",
  when = {
    ["-u --remove?"] = { rest = "write:shred, delete" },
    ["--random-source="] = "read:use",
  },
}
