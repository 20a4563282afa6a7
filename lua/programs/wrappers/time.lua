return {
  names = "time gtime",
  wraps = "command",
  syntax = "abbreviates",
  options = "-p -v -l -h -a -f= --portability --verbose --format=",
  when = { ["-o= --output="] = "write:replace" },
}
