-- Tells the user that a watched file changed. What the file holds is never read, as `.env` is full of secrets.

local ADVICE = {
  [".env"] = "restart whatever reads it",
  ["package.json"] = "the installed packages may be out of date",
}
local VERBS = { add = "was created", change = "changed", unlink = "was removed" }

return function(event)
  local name = event.file_path:match "[^/]*$"
  if not ADVICE[name] then return end
  return { systemMessage = ("%s %s: %s."):format(name, VERBS[event.event] or "changed", ADVICE[name]) }
end
