---@param command luahook.Command
---@param call luahook.Inspection
local function inspect(command, call)
  if command:flag "-0" then return call:add "read system:processes" end
  if command:flag("-P", "--parent", "-F", "--pidfile") then return call:add "destroy process:children" end
  for _, name in ipairs(call.arguments) do
    call:add("destroy:by-name process:{}", name)
  end
  if not call.arguments[1] and command:flag("-u", "-U", "--user", "--uid") then call:add "destroy:all process:*" end
end

-- killall's -g takes no value, so that of pkill passes for a name.
return {
  names = "pkill killall",
  syntax = "any-words",
  options = "-u= -U= -P= -F= -G= -t= -s= --user= --uid= --parent= --pidfile= --signal=",
  inert = "--list",
  inspect = inspect,
}
