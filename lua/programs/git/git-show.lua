local git = require "luahook.describe.git"

local when = git.showing(true)
when[git.PATCHES], when[git.SUMMARIES] = "text", "text"

---@param command luahook.Command
---@param call luahook.Inspection
local function inspect(command, call)
  local only_names = command:flag("-s", "--stat", "--name-only", "--name-status", "--numstat") and not command:flag "-p"
  for _, name in ipairs(call.arguments) do
    -- A summary applies to commits. A file that is named as REVISION:PATH is shown all the same.
    git.add_object(call, only_names and not name:find ":" and "read:names" or "read", name)
  end
end

return {
  options = table.concat({ git.REVISIONS, git.FORMATS, git.DIFFS, "--no-*" }, " "),
  effects = "read git:history",
  when = when,
  inspect = inspect,
}
