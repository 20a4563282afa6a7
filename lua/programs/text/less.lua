-- Without a terminal, a pager copies its input. A word that starts with `+` is a command for it.
return {
  names = "less more most",
  options = "-F -N -R -r -S -X -i -E",
  inspect = function(_, call)
    for _, argument in ipairs(call.arguments) do
      call:add(argument:find "^%+" and "unknown:text" or "read", argument)
    end
  end,
}
