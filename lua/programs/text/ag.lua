return {
  names = "ag ack",
  options = "-h -H -i -o -Q -r -s -v -w -A? -B? -C? -m= --hidden --ignore-case --literal --ignore-dir=",
  operands = { first = "text", rest = "read recursive" },
  default = ".",
  prints = "lines",
  when = {
    ["-l -L -c --count --files-with-matches"] = { rest = "read:names partial", prints = "paths" },
    ["--pager="] = "run",
  },
}
