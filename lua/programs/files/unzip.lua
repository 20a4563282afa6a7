local shows = { instead = "text" }

return {
  options = "-o -n -q -j -u -f -a -1 -x -P=",
  effects = "write partial ./",
  operands = { first = "read:copy", rest = "text" },
  when = {
    ["-d="] = { effects = "write partial", instead = "text" },
    ["-l -t -v -Z -z"] = shows,
    ["-p -c"] = { instead = "text", first = "read" },
  },
}
