local git = require "luahook.describe.git"

---`stages` lists the paths, and is empty for the whole work tree. It is absent where only a part of them is staged.
---@param command luahook.Command
---@param call luahook.Inspection
local function inspect(command, call)
  local paths = {}
  local is_whole = call.arguments[1] ~= nil or command:flag("-A", "--all", "-u", "--update")
  for index, argument in ipairs(call.arguments) do
    paths[index] = command:path(argument)
    if paths[index]:find "%z" or argument:find "^:" then is_whole = false end
  end
  if command:flag("-p", "-i", "-e", "-N", "--patch", "--interactive", "--edit", "--intent-to-add") then
    is_whole = false
  end
  call:add(
    "change:stage git:index",
    nil,
    is_whole and { stages = paths, tracked_only = command:flag("-u", "--update") } or nil
  )
end

return {
  names = "git-add git-stage",
  syntax = git.SYNTAX,
  options = git.PATHS
    .. " -v -A -u -N --verbose --all --update --intent-to-add --refresh --ignore-errors --renormalize"
    .. " --sparse --chmod= --ignore-removal",
  inert = "-n --dry-run",
  inspect = inspect,
  operands = "read:names",
  when = {
    ["-f --force"] = { rest = "read:copy recursive" },
    ["--pathspec-from-file="] = "read:use",
    ["-p -i -e --patch --interactive --edit"] = "run git:configured-program",
  },
}
