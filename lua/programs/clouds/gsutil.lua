local storage = require "luahook.describe.storage"
local verbs = require "luahook.describe.verbs"

return verbs.describe {
  resource = "cloud:gs",
  options = "-h= -i= -o= -u= -x=",
  commands = {
    cp = storage.copy,
    mv = storage.move,
    rsync = function(command, call, operands)
      if not command:flag "-n" then storage.sync "-d"(command, call, operands) end
    end,
    ["rm, rb"] = storage.remove,
    ["ls, cat, du, stat, hash"] = "read cloud:gs/*",
    ["mb, setmeta, acl ch, iam ch"] = "change cloud:gs/*",
  },
}
