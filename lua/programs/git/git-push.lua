local git = require "luahook.describe.git"

---@param command luahook.Command
---@return boolean
local function forces_all(command)
  if command:flag("-f", "--force", "--mirror") then return true end
  if git.has_setting(command, "^remote%..*%.push$", function(refspec) return refspec:find "^%+" end) then
    return true
  end
  return git.has_setting(command, "^remote%..*%.mirror$", function(value) return not git.is_false(value) end)
end

---@param command luahook.Command
---@param call luahook.Inspection
local function inspect(command, call)
  local remote = call.arguments[1] or "origin"
  local deletes = command:flag("-d", "--delete")
  local forced = forces_all(command)
  git.note_transport(command, call)
  call:add("send git:remote/{}", remote)
  for index, refspec in ipairs(call.arguments) do
    local branch = refspec:match "[^:+]*$"
    if refspec:find "^:." or deletes and index > 1 then
      call:add("destroy git:remote-branch/{}", branch)
    elseif refspec:find "^%+" or refspec:find ":%+" or forced and index > 1 then
      call:add("destroy:replace git:remote-branch/{}", branch)
    end
  end
  if #call.arguments > 1 then
    forced, deletes = false, false
  end
  if forced then call:add "destroy:replace git:remote-branch/*" end
  if
    deletes
    or command:flag "--prune"
    or git.has_setting(command, "^remote%..*%.push$", function(refspec) return refspec:find "^:." end)
  then
    call:add "destroy git:remote-branch/*"
  end
end

return {
  syntax = git.SYNTAX,
  options = [[-f -d -u -q -v -4 -6 -o= --all --branches --mirror --tags --follow-tags --atomic --porcelain --delete
    --prune --force --force-with-lease? --force-if-includes --repo= --set-upstream --thin --quiet --verbose
    --progress --recurse-submodules= --push-option= --signed? --verify]],
  inert = "-h -n --help --dry-run",
  when = { ["--receive-pack= --exec="] = "run", ["--no-verify"] = "change:skip git:hooks" },
  inspect = inspect,
}
