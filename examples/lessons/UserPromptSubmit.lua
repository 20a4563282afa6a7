-- Adds the few lessons that best match the prompt, each once a session.
local hook = require "luahook"

return function(event)
  local lessons, problem = hook.state.project.get "lessons"
  assert(not problem, problem)
  local best = lessons and require "matching"(lessons, event.prompt)
  if not best or #best == 0 then return end

  local shown, lines = hook.state.session.get "shown" or {}, {}
  for _, lesson in ipairs { table.unpack(best, 1, hook.options.shown or 3) } do
    if not shown[lesson] then lines[#lines + 1] = "- " .. lesson end
    shown[lesson] = true
  end
  if #lines == 0 then return end
  hook.state.session.set("shown", shown)
  return "Notes from earlier work here, which may be out of date:\n" .. table.concat(lines, "\n")
end
