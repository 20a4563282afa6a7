-- A word that starts with `@` names a file of further options. Only some of these programs take a value after
-- -n, -t or -e, so that value passes for a file.
return {
  names = "strings nm size objdump readelf otool",
  options = [[-NUM -a -C -D -d -g -h -H -L -S -s -T -u -W -x -n -t -e --all --bytes= --radix= --demangle
    --dynamic --defined-only]],
  inspect = function(_, call)
    for _, argument in ipairs(call.arguments) do
      call:add(argument:find "^@" and "unknown:word" or "read", argument)
    end
  end,
}
