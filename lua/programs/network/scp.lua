---@param command luahook.Command
---@param call luahook.Inspection
local function inspect(command, call)
  local extent, target = command:flag "-r" and " recursive" or "", call.arguments[#call.arguments]
  for index = 1, #call.arguments - 1 do
    local source = call.arguments[index]
    local host = source:match "^([^/:]+):"
    call:add(host and "read network:{}" or "read:copy" .. extent, host or source)
    if not target:find "^[^/:]+:" then
      local is_folder = target:find "/$" or target:find "^%.%.?$" or #call.arguments > 2
      local place = is_folder and target .. "/" .. source:match "([^/:]*)/*$" or target
      -- A file lands inside the target where that is a folder.
      call:add("write:download" .. (extent == "" and not is_folder and " partial" or extent), place)
    end
  end
  local host = target and target:match "^([^/:]+):"
  if host then call:add("send network:{}", host) end
end

return {
  names = "scp sftp",
  options = "-3 -4 -6 -B -C -O -p -q -r -v -P= -J= -c= -l=",
  when = { ["-i="] = "read:use", ["-o= -F= -S="] = "run system:ssh-configuration" },
  inspect = inspect,
}
