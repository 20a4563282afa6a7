local git = require "luahook.describe.git"

return {
  syntax = git.SYNTAX,
  options = git.PATHS .. " -f -r --force --cached --ignore-unmatch --sparse",
  inert = "-n --dry-run",
  effects = "change:stage git:index",
  when = { ["--pathspec-from-file="] = "read:use, delete:committed partial {repository}" },
  inspect = function(command, call)
    if command:flag "--cached" then return end
    local effect = command:flag("-f", "--force") and "delete:discard" or "delete:committed"
    for _, path in ipairs(call.arguments) do
      git.add_on_pathspec(command, call, effect, path)
    end
  end,
}
