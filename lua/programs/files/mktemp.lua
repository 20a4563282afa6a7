---@param command luahook.Command
---@param call luahook.Inspection
local function inspect(command, call)
  local template, folder = call.arguments[1], command:value("-p", "--tmpdir")
  if not folder and (not template or command:flag("-t", "--tmpdir")) then folder = os.getenv "TMPDIR" or "/tmp" end
  local name = template or "tmp.XXXXXXXXXX"
  call:add("write:create", folder and folder .. "/" .. name or name)
end

return {
  names = "mktemp gmktemp",
  role = "mktemp",
  syntax = "abbreviates succeeds",
  options = "-d -q -t -p= --directory --quiet --tmpdir? --suffix=",
  inert = "-u --dry-run",
  inspect = inspect,
}
