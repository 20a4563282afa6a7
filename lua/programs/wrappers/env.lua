---@param command luahook.Command
---@param call luahook.Inspection
local function inspect(command, call)
  if command:flag("-S", "--split-string", "-i", "--ignore-environment") then return end
  for _, argument in ipairs(call.arguments) do
    if not argument:find "=" then return end
  end
  call:add "read environment:*"
end

return {
  names = "env genv",
  wraps = "command",
  syntax = "abbreviates assignments text-leads",
  options = "-0 -i -v -u= --null --ignore-environment --unset=",
  folder = "-C= --chdir=",
  shell_text = "-S. --split-string.",
  when = { ["-P= -a= --argv0="] = "unknown:variable" },
  inspect = inspect,
}
