local COMMON <const> = "-y -r -p? -t? -m? -x? -i? -b? -ao*"

return {
  names = "7z 7za 7zz 7zr",
  syntax = "single-dash",
  options = COMMON,
  subcommands = {
    ["a u"] = {
      operands = { first = "write", rest = "read:copy recursive" },
      default = ".",
      inspect = function(_, call) require("luahook.describe.words").write_with_extension(call, ".7z") end,
    },
    ["x e"] = {
      effects = "write partial ./",
      operands = { first = "read:copy", rest = "text" },
      when = { ["-o?"] = { effects = "write partial", instead = "text" } },
    },
    ["l t"] = { operands = { first = "read:names", rest = "text" } },
    d = { operands = { first = "write", rest = "text" } },
  },
}
