local git = require "luahook.describe.git"

return {
  syntax = git.SYNTAX,
  options = git.MERGING .. " -s= -m= --strategy= --message= --into-name=",
  effects = "change git:history, change git:work-tree",
  inspect = function(command, call)
    for _, name in ipairs(command:flag("--squash", "--no-commit") and {} or call.arguments) do
      call:add("change:merge git:branch/{}", name)
    end
  end,
  when = {
    ["-F= --file="] = "read:copy",
    ["--no-verify"] = "change:skip git:hooks",
    ["--abort"] = "destroy git:conflict-resolutions",
  },
}
