-- What git shows, moves or removes, and aliases that it is told to save.

---@param command luahook.Command
---@param call luahook.guard.Call
local function show(command, call)
  if command:flag("--stat", "--name-only", "--name-status", "--quiet") then return end
  if command.operands[1] == "log" and not command:flag("-p", "-u", "--patch") then return end
  local searches = command.operands[1] == "grep"
  if searches and command:flag("-l", "-L", "-c", "-q") then return end
  for index = searches and not command:flag("-e", "-f") and 3 or 2, #command.operands do
    call:touch(command, "read", command.operands[index]:match "^[^:]*:(.+)" or command.operands[index])
  end
end

---An alias will run later, under a harmless name.
---@param command luahook.Command
---@param call luahook.guard.Call
local function save(command, call)
  local name, value = command.operands[#command.operands - 1], command.operands[#command.operands]
  if not name or not name:find "^alias%." then return end
  call:judge_script((value:match "^!(.*)" or ("git " .. value)):gsub("\0", "${unknown}"), command.folder or "")
end

---@type luahook.guard.Topic
return {
  inspect = function(command, call)
    local subcommand = command.operands[1]
    if subcommand == "config" then return save(command, call) end
    if subcommand ~= "rm" and subcommand ~= "mv" then return show(command, call) end
    if not command:flag("--cached", "-n", "--dry-run") then call:touch_all(command, "write", command.operands, 2) end
  end,
}
