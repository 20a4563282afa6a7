-- GNU's takes the command after -c. BSD's takes it after the file.
return {
  syntax = "abbreviates",
  wraps = "command",
  skips = 1,
  options = "-a -e -f -F -q -k --append --return --flush --quiet",
  shell_text = "-c= --command=",
  operands = { first = "write:replace" },
  inspect = function(_, call)
    if not call.arguments[1] then call:add "write:replace ./typescript" end
  end,
}
