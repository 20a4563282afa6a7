-- Keeps a lesson from the agent's last message: a line marked as one, or else a sentence that gives a cause.
-- Only that much is stored, without credentials, in this project's state on this machine.
local hook = require "luahook"

local MARKED = [[^[\W_]{0,8}lesson(?: learn(?:ed|t))?[*_]{0,2}:[*_ ]*+(.{10,})]]
local CAUSE = [[(?:^|(?<=[.!?] ))(?=(?:(?![.!?] ).){0,200}?\b(?:root cause|turned out|the fix (?:is|was))\b)]]
  .. [[.+?(?:[.!?](?= )|$)]]

return function(event)
  local message = hook.secrets.redact(event.last_assistant_message or "")
  local lesson = hook.re(MARKED, "im"):match(message) or hook.re(CAUSE, "im"):match(message)
  if not lesson then return end
  lesson = hook.clip(lesson:match "[^\r]*", 300)

  assert(hook.state.project.update("lessons", function(old)
    local kept = { lesson } -- newest first
    for _, other in ipairs(old or {}) do
      if other:lower() ~= lesson:lower() and #kept < (hook.options.kept or 1000) then kept[#kept + 1] = other end
    end
    return kept
  end))
end
