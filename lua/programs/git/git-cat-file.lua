local git = require "luahook.describe.git"

return {
  options = "-p -t -s -e -z -Z --batch? --batch-check? --batch-all-objects --buffer --unordered",
  effects = "read git:history",
  when = { ["--textconv --filters"] = "run git:configured-program" },
  inspect = function(command, call)
    for _, name in ipairs(call.arguments) do
      git.add_object(call, command:flag("-t", "-s", "-e") and "read:names" or "read", name)
    end
  end,
}
