---@param command luahook.Command
---@param call luahook.Inspection
local function add_parents(command, call)
  for _, folder in ipairs(call.arguments) do
    -- Each match of a glob has its own parents.
    if command.globs and command.globs[folder] then call:add("unknown:word", folder) end
    for slash in folder:sub(1, 4096):gmatch "[^/]()/+%f[^/%z]" do
      call:add("delete:empty", folder:sub(1, slash - 1))
    end
  end
end

return {
  names = "rmdir grmdir",
  syntax = "abbreviates",
  options = "-v --verbose --ignore-fail-on-non-empty",
  operands = "delete:empty",
  when = { ["-p --parents"] = { inspect = add_parents } },
}
