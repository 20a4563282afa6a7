local git = require "luahook.describe.git"

---@param _ luahook.Command
---@param call luahook.Inspection
local function inspect_discarding(_, call)
  local revision = call.arguments[1]
  call:add("write:discard partial {repository}", nil, { start = revision ~= "HEAD" and revision or nil })
end

return {
  syntax = git.SYNTAX,
  options = git.PATHS .. " -N -p --soft --mixed --refresh --intent-to-add --patch --recurse-submodules",
  effects = "change git:index, change:rewrite git:history",
  operands = "text",
  when = {
    ["--hard --merge"] = { inspect = inspect_discarding },
    ["--keep"] = "change git:work-tree",
    ["--pathspec-from-file="] = "read:use",
  },
}
