-- It carries out each of its options in turn, so one that only prints says nothing about the others.
local words = require "luahook.describe.words"

local PRINTING <const> = "-p --print -v --verify -O --print-mbr -D --display-alignment -i --info -b --backup"

---@param command luahook.Command
---@param call luahook.Inspection
local function inspect(command, call)
  local changes = false
  for _, word in ipairs(command.words) do
    local option = word:match "^%-[^=]+"
    if option and not words.among(option, PRINTING) then changes = true end
  end
  call:add(changes and "write:format" or "read:names", call.arguments[#call.arguments])
end

return {
  syntax = "any-words",
  options = "-i= --info=",
  inert = "-P --pretend",
  when = { ["-b= --backup="] = "write:replace" },
  inspect = inspect,
}
