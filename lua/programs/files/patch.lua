local patch = require "luahook.describe.patch"

return {
  names = "patch gpatch",
  syntax = "abbreviates",
  options = [[-u -R -N -f -s -t -l -E -p= -F= -i= --unified --reverse --forward --force --silent --quiet --batch
    --verbose --ignore-whitespace --strip= --fuzz= --input= --no-backup-if-mismatch --binary]],
  inert = "--dry-run -C",
  folder = "-d= --directory=",
  when = { ["-o= --output= -r= --reject-file="] = "write:replace or-stdout" },
  inspect = function(command, call)
    local original, diff = call.arguments[1], call.arguments[2] or command:value("-i", "--input")
    if not original then return patch.report(command, call, { diff }, tonumber(command:value("-p", "--strip"))) end
    call:add("write, write:create {}.orig, write:create {}.rej", original)
    if diff then call:add("read:use", diff) end
  end,
}
