-- Lists the open tasks, names the session after the first, and has the client watch two files.
local hook = require "luahook"

local MOST = 10

-- An empty box, after a bullet or a number if there is one. `\h` is any kind of space, the no-break space too.
local OPEN_BOX = hook.re [[^\h*+(?:[-*+]|\d++[.)])?\h*+\[\h*+\]\h++]]

return function(event)
  local reply = { watchPaths = { ".env", "package.json" } }
  if not hook.fs.stat "TODO.md" then return reply end

  local tasks, in_code = {}, false
  for line in assert(hook.fs.lines "TODO.md") do
    if line:find "^%s*```" or line:find "^%s*~~~" then in_code = not in_code end
    local _, box_end = OPEN_BOX:find(line)
    if box_end and box_end < #line and not in_code then tasks[#tasks + 1] = line:match(".*%S", box_end + 1) end
  end
  if #tasks == 0 then return reply end

  local lines = { ("Open tasks in TODO.md (%d):"):format(#tasks) }
  for index = 1, math.min(#tasks, MOST) do
    lines[#lines + 1] = "- " .. hook.clip(tasks[index], 200)
  end
  reply.context = table.concat(lines, "\n")
  if not event.session_title then reply.sessionTitle = hook.clip(tasks[1], 60) end
  return reply
end
