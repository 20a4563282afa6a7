-- Tells the agent how to leave a lesson, and what was committed and learnt since the last session began.
local hook = require "luahook"

local MOST = 5
local INVITATION = 'If you learn something that a later session should know, end your reply with a line "Lesson: ...".'

return function(event)
  if event.source == "compact" then hook.state.session.set("shown", nil) end
  local lines, seen = { INVITATION }, hook.state.project.get "seen"
  local head, lessons = (hook.git.log { count = 1 } or {})[1], hook.state.project.get "lessons" or {}
  assert(hook.state.project.set("seen", { commit = head and head.hash, lesson = lessons[1] }))
  if not seen then return INVITATION end

  local commits = hook.git.log { ref = seen.commit and seen.commit .. "..HEAD", count = MOST } or {}
  for index, commit in ipairs(commits) do
    if index == 1 then lines[#lines + 1] = "Latest commits since last time:" end
    lines[#lines + 1] = ("- %s %s"):format(commit.hash:sub(1, 7), hook.clip(commit.subject, 80))
  end
  for index, lesson in ipairs(lessons) do
    if lesson == seen.lesson or index > MOST then break end
    if index == 1 then lines[#lines + 1] = "Latest lessons since last time:" end
    lines[#lines + 1] = "- " .. lesson
  end
  return table.concat(lines, "\n")
end
