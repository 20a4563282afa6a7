-- find and rsync, which delete only when told to.

---@param command luahook.Command
---@param call luahook.guard.Call
local function mirror(command, call)
  local deletes = command:flag("--delete", "--del", "--delete-before", "--delete-during", "--delete-after")
  local target = command.operands[2] and command.operands[#command.operands]
  if not deletes or not target or command:flag("-n", "--dry-run") then return end
  if not command.operands[1]:find "/%.?$" then target = target .. "/" .. command.operands[1]:gsub("^.*[/:]", "") end
  local place = target:find "^[^/]*:" and { path = target, kind = "outside" }
    or require("luahook.guard.places").of(command, target)
  call:check("deletion", "delete", place)
end

---@type luahook.guard.Topic
return {
  inspect = function(command, call)
    if command.program == "rsync" then return mirror(command, call) end
    if command:flag "-delete" then require("luahook.guard.found").judge(command, call) end
  end,
}
