-- A mode such as -x looks like an option, so the mode is whichever comes first.
local MODE_LETTERS <const> = { "-r", "-w", "-x", "-X", "-s", "-t" }

---@param command luahook.Command
---@param call luahook.Inspection
local function inspect(command, call)
  local has_mode_elsewhere = command:flag "--reference" or command:flag(table.unpack(MODE_LETTERS))
  local phrase = command:flag("-R", "--recursive") and "write:permissions recursive" or "write:permissions"
  for index = has_mode_elsewhere and 1 or 2, #call.arguments do
    call:add(phrase, call.arguments[index])
  end
end

return {
  names = "chmod gchmod",
  syntax = "abbreviates",
  options = "-c -f -h -v -R --changes --silent --quiet --verbose --recursive --preserve-root --no-preserve-root "
    .. table.concat(MODE_LETTERS, " "),
  when = { ["--reference="] = "read:names" },
  inspect = inspect,
}
