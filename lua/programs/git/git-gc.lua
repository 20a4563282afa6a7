local git = require "luahook.describe.git"

---@param age string
---@return boolean
local function is_soon(age) return not (age == "never" or age:find "week" or age:find "month" or age:find "year") end

return {
  syntax = git.SYNTAX,
  options = "-q --aggressive --auto --prune? --quiet --force --cruft --keep-largest-pack",
  effects = "change git:objects",
  inspect = function(command, call)
    local age = command:value "--prune"
    if age and is_soon(age) or git.has_setting(command, "^gc%..*expire", is_soon) then
      call:add "destroy git:unreachable-commits"
    end
  end,
}
