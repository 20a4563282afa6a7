-- The calls that agents made in ordinary work, from $LUAHOOK_CORPUS, through the starters and the approver.
local effects = require "spec.effects.support"
local support = require "spec.support"
local testing = require "luahook.testing"

local GUARD = [[return require("luahook.guard").handler {
  ["git-push-force"] = "deny",
  ["git-abort"] = "off",
  ["secret-read"] = { except = { path = ".env.test" } },
}]]

-- A call that agents made several times counts as often.
local function events_in(project)
  local events = {}
  for _, row in ipairs(select(2, effects.agent_calls(project))) do
    local event = testing.bash(row.command)
    event.cwd = row.cwd:gsub("{project}", project.root):gsub("{home}", project.home)
    for _ = 1, row.count do
      events[#events + 1] = event
    end
  end
  return events
end

return function(bench)
  if not support.corpus then return print "\nThe agents' calls need LUAHOOK_CORPUS." end
  local project = bench.hooks(nil, { ["README.md"] = "", ["src/main.c"] = "" }):repository()
  for _, directory in ipairs { "starters", "approver" } do
    project:shell(("cp -r %s/scripts %s"):format(testing.quote(support.root), directory))
    project:write(directory .. "/PreToolUse/guard.lua", GUARD)
  end
  project:write("approver/PreToolUse/approve.lua", support.read "examples/approve/PreToolUse.lua")
  bench.race_over("The agents' calls", project, events_in(project), {
    bench.TRUE,
    { "the starters, with some verdicts set", bench.run("starters", "--event PreToolUse"), at_most = 1.5 },
    { "the same with the approver", bench.run("approver", "--event PreToolUse"), at_most = 1.65 },
  })
end
