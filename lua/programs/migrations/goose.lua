local migrations = require "luahook.describe.migrations"

local words = require "luahook.describe.words"

---The verb may follow a driver and its address.
---@param _ luahook.Command
---@param call luahook.Inspection
local function inspect(_, call)
  for _, word in ipairs(call.arguments) do
    if words.among(word, "down down-to reset redo") then return call:add(migrations.destroys.effects) end
    if words.among(word, "up up-to up-by-one") then return call:add(migrations.changes.effects) end
    if words.among(word, "status version validate") then return call:add(migrations.reads.effects) end
    if word == "create" then break end
  end
  call:add "run"
end

return {
  syntax = "single-dash",
  options = "-dir= -table= -v -s -allow-missing",
  inert = "-h --help",
  inspect = inspect,
}
