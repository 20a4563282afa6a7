local git = require "luahook.describe.git"

---@param command luahook.Command
---@param call luahook.Inspection
local function inspect(command, call)
  local forced = command:flag("-f", "--force", "-i", "--interactive")
  if not forced and not git.has_setting(command, "^clean%.requireforce$", git.is_false) then return end
  local fields = { folders = command:flag "-d" or call.arguments[1] ~= nil }
  if command:flag "-x" then fields.ignored = "too" end
  if command:flag "-X" then fields.ignored = "only" end
  for _, path in ipairs(call.arguments[1] and call.arguments or { "." }) do
    git.add_on_pathspec(command, call, "delete:untracked", path, fields)
  end
end

return {
  syntax = git.SYNTAX,
  options = "-d -f -i -q -x -X -e= --force --interactive --quiet --exclude=",
  inert = "-h -n --help --dry-run",
  effects = "read git:status",
  inspect = inspect,
}
