local READING <const> = { "-l", "--list", "--get", "--get-all", "--get-regexp", "--get-urlmatch" }
local CHANGING <const> = { "--add", "--unset", "--unset-all", "--replace-all", "--rename-section", "--remove-section" }

---@param command luahook.Command
---@param arguments string[]
---@return boolean
local function only_reads(command, arguments)
  if command:flag(table.unpack(CHANGING)) then return false end
  if command:flag(table.unpack(READING)) or arguments[1] == "get" or arguments[1] == "list" then return true end
  return #arguments == 1 and arguments[1]:find ".%.." ~= nil
end

---@param command luahook.Command
---@param call luahook.Inspection
local function inspect(command, call)
  local arguments, file = call.arguments, command:value("-f", "--file")
  if only_reads(command, arguments) then return call:add(file and "read" or "read git:config", file) end
  call:add(file and "write" or "change git:config", file)
  -- An alias runs later, under a harmless name.
  local name, value = arguments[#arguments - 1], arguments[#arguments]
  if name and name:lower():find "^alias%." then
    call:run_shell(value:match "^!(.*)" or ("git " .. value), { guessed = true })
  end
end

return {
  syntax = "abbreviates negates options-first",
  options = table.concat(READING, " ")
    .. " "
    .. table.concat(CHANGING, " ")
    .. " -z -f= -t= --global --system --local --worktree --file= --type= --bool --int --path --null --name-only"
    .. " --show-origin --show-scope --includes --default= --all --regexp",
  when = { ["-e --edit"] = "run git:configured-program" },
  inspect = inspect,
}
