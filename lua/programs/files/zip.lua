local moves = { rest = "read:copy recursive, delete:move recursive" }

return {
  options = "-NUM -0 -9 -r -q -v -j -u -f -y -X -D -e -x= -i= -P= --recurse-paths --quiet --junk-paths --exclude=",
  operands = { first = "write or-stdout", rest = "read:copy" },
  when = {
    ["-r -R --recurse-paths"] = {
      rest = "read:copy recursive",
      follows_links = true,
      when = { ["-m --move"] = moves },
    },
    ["-m --move"] = moves,
    ["-d --delete"] = { rest = "text" },
  },
  inspect = function(_, call) require("luahook.describe.words").write_with_extension(call, ".zip") end,
}
