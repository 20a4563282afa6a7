---@param _ luahook.Command
---@param call luahook.Inspection
local function add_folder_of_prefix(_, call)
  local prefix = call.arguments[2] or ""
  local folder = prefix:find "%z" and prefix or prefix:match "^.*/"
  if folder then call:add("write partial", folder) end
end

return {
  names = "split gsplit",
  syntax = "abbreviates",
  options = [[-d -e -x -NUM -a= -b= -C= -l= -n= --suffix-length= --additional-suffix= --bytes= --lines= --number=
    --numeric-suffixes? --verbose]],
  effects = "write partial ./",
  operands = { first = "read:copy", second = "text" },
  inspect = add_folder_of_prefix,
  shell_text = "--filter=",
}
