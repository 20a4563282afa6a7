-- An operand that does not start with `+` sets the clock.
return {
  names = "date gdate",
  syntax = "abbreviates",
  options = "-u -R -j -n -I? -d= -v= --utc --universal --rfc-email --rfc-3339= --iso-8601? --date=",
  when = {
    ["-r= --reference="] = "read:names if-path",
    ["-f= --file="] = "read",
    ["-s= --set="] = "change system:clock",
  },
  inspect = function(command, call)
    for _, argument in ipairs(call.arguments) do
      if not argument:find "^%+" and not command:flag "-j" then call:add "change system:clock" end
    end
  end,
}
