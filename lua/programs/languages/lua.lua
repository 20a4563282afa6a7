return {
  names = "lua luajit",
  syntax = "options-first",
  options = "-e= -i -v -E -W",
  when = { ["-l="] = "run module:{}" },
  inspect = function(command, call)
    if command:flag "-v" and #command.words == 2 then return end
    require("luahook.describe.interpreter").run(command, call, "lua", "-e")
  end,
}
