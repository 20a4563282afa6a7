-- Lists the open tasks, names the session after the first, and has the client watch two files.
local hook = require "luahook"

local MOST = 10

return function(event)
  local reply = { watchPaths = { ".env", "package.json" } }
  if not hook.fs.stat "TODO.md" then return reply end

  local tasks = {}
  for line in assert(hook.fs.lines "TODO.md") do
    tasks[#tasks + 1] = line:match "^%s*[-*+]%s+%[ %]%s+(%S.*)"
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
