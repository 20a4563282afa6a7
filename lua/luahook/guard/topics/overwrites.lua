-- Commands that leave files in place, but ruin them.

---@param command luahook.Command
---@param test fun(place: luahook.guard.Place): any
---@return string? path The first operand's that passes the test.
local function any_operand(command, test)
  for _, word in ipairs(command.operands) do
    local place = require("luahook.guard.places").of(command, word)
    if test(place) then return place.path end
  end
end

---@type luahook.guard.Topic
return {
  {
    id = "shred",
    verdict = "ask",
    reason = "shredding cannot be undone. Use rm, or let the user decide.",
    command = function(command)
      if command.program ~= "shred" and command.program ~= "srm" then return end
      return any_operand(command, function(place) return place.kind ~= "temporary" end)
    end,
  },
  {
    id = "system-permissions",
    verdict = "deny",
    reason = "changing every owner or mode here breaks the system. Name the files that need it.",
    command = function(command)
      local recursive = command.program:find "^ch" and command:flag("-R", "--recursive")
      return recursive and any_operand(command, function(place) return place.kind == "vital" end)
    end,
  },
}
