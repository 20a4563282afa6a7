-- Imported hooks that take 50 ms each. The client ran them side by side, so five must cost little more than one.
local json = require "dkjson"
local testing = require "luahook.testing"

local function import(project, directory, count)
  local hooks = {}
  for number = 1, count do
    hooks[number] = { type = "command", command = ("sleep 0.05; echo Hook %d is content."):format(number) }
  end
  project:write(".claude/settings.local.json", json.encode { hooks = { PreToolUse = { { hooks = hooks } } } })
  assert(project:shell('"$LUAHOOK" import --yes --dir ' .. directory).stdout:find("Moved " .. count))
end

return function(bench)
  local project = testing.project { ["hook.sh"] = "sleep 0.05; echo Hook 1 is content." }
  import(project, "one", 1)
  import(project, "five", 5)
  bench.race("Hooks that take 50 ms", project, testing.bash "ls", 40, {
    { "one, as the client starts it", "/bin/sh hook.sh" },
    { "one, imported", bench.run "one" },
    { "five, imported", bench.run "five", at_most = 1.3 },
  })
end
