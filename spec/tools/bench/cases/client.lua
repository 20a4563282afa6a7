-- A whole session of the real Claude Code client, offline: what a hook adds to 100 tool calls.
local json = require "dkjson"
local support = require "spec.support"
local testing = require "luahook.testing"

return function(bench)
  local steps = {}
  for index = 1, 100 do
    steps[index] = { name = "Bash", input = { command = "echo " .. index .. " && true" } }
  end
  local node =
    { type = "command", command = bench.program "node", args = { support.root .. "/spec/tools/bench/rivals/rule.js" } }
  local project = testing.project {
    ["steps.json"] = json.encode(steps),
    ["none/.keep"] = "",
    ["luahook/.keep"] = "",
    ["node/.claude/settings.json"] = json.encode { hooks = { PreToolUse = { { hooks = { node } } } } },
  }
  assert(project:shell('cd luahook && CLAUDE_PROJECT_DIR= "$LUAHOOK" init').status == 0)
  support.claude(testing.project(), "Install the client", {})
  project.env.XDG_CACHE_HOME = os.getenv "XDG_CACHE_HOME" or os.getenv "HOME" .. "/.cache"

  local function session(folder)
    return ("%s/spec/e2e/claude/run %s Go steps.json -- --allowedTools Bash"):format(support.root, folder)
  end
  bench.race("100 tool calls in the real client", project, "", 7, {
    { "no hook", session "none" },
    { "the shipped scripts, as `init` registers them", session "luahook" },
    { "a one-rule Node hook on PreToolUse", session "node" },
  })
end
