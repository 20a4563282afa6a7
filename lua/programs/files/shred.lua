return {
  names = "shred gshred srm wipe",
  syntax = "abbreviates",
  options = "-f -v -x -z -n= -s= --force --verbose --exact --zero --iterations= --size=",
  operands = "write:shred",
  when = {
    ["-u --remove?"] = { rest = "write:shred, delete" },
    ["-r -R"] = { recursive = true },
    ["--random-source="] = "read:use",
  },
}
