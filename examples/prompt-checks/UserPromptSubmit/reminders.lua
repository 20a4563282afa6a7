-- Adds a reminder to each prompt that touches on its subject.
local hook = require "luahook"

local REMINDERS = {
  { [[\b(migrations?|schemas?)\b]], "Never edit a migration that has been applied; add a new one." },
  { [[\b(deploy|releas)(e|es|ed|ing|ment)?\b]], "Update the changelog and run the whole test suite before a release." },
}

return function(event)
  local due = {}
  for _, reminder in ipairs(REMINDERS) do
    if hook.re(reminder[1], "i"):test(event.prompt) then due[#due + 1] = reminder[2] end
  end
  return due[1] and table.concat(due, "\n")
end
