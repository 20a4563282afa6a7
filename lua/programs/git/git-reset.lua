local git = require "luahook.describe.git"

---@param command luahook.Command
---@param call luahook.Inspection
local function inspect_discarding(command, call)
  local revision = call.arguments[1]
  local fields = { start = revision ~= "HEAD" and revision or nil, submodules = command:flag "--recurse-submodules" }
  call:add("write:discard partial {repository}", nil, fields)
end

return {
  syntax = git.SYNTAX,
  inert = "-h --help",
  options = git.PATHS .. " -N -p --soft --mixed --refresh --intent-to-add --patch --recurse-submodules",
  effects = "change git:index, change:rewrite git:history",
  operands = "text",
  when = {
    ["--hard --merge"] = { inspect = inspect_discarding },
    ["--keep"] = "change git:work-tree",
    ["--pathspec-from-file="] = "read:use",
  },
}
