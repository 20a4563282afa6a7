-- The sandbox: its start, and helper calls through the broker.
local support = require "spec.support"
local testing = require "luahook.testing"

local RULE = [[local hook = require "luahook"
return function(event)
  if event.tool_input.command:find("rm -rf", 1, true) then return { deny = "Not in " .. hook.project } end
end]]

local CALLS = {
  { "fs.read", 'hook.fs.read "docs/a.md"', 1000 },
  { "fs.read of 1 MB", 'hook.fs.read "docs/big.md"', 50 },
  { "fs.stat", 'hook.fs.stat "docs/a.md"', 1000 },
  { "fs.append", 'hook.fs.append("out/log", "x")', 1000 },
  { "fs.glob", 'hook.fs.glob "docs/*.md"', 200 },
  { "state.update", 'hook.state.session.update("n", function(n) return (n or 0) + 1 end)', 300 },
  { "git.branch", "hook.git.branch()", 500 },
  { "run", 'hook.run { "true" }', 20 },
}

return function(bench)
  local project = bench
    .hooks({ ["PreToolUse.lua"] = RULE, ["packs/acme/PreToolUse.lua"] = RULE }, {
      ["one/PreToolUse.lua"] = RULE,
      ["docs/a.md"] = "text",
      ["docs/big.md"] = ("text\n"):rep(200000),
      ["calls/pack.json"] = [[{"name": "calls",
        "needs": {"read": ["docs/**"], "write": ["out/**"], "git": true, "run": ["true"]} }]],
    })
    :repository()
  local event = testing.bash "make"
  bench.race("The sandbox", project, event, 1000, {
    bench.TRUE,
    { "one sandboxed handler", bench.run("one", "--sandbox"), at_most = 1.65 },
    { "one of the user's and one in a pack", bench.run() },
  })
  for _, call in ipairs(CALLS) do
    local name, source, times = table.unpack(call)
    for _, count in ipairs { 1, times + 1 } do
      project:write(
        ("calls/E%d.lua"):format(count),
        support.handler(("for _ = 1, %d do assert(%s) end"):format(count, source))
      )
    end
    local function row(label, count, flags)
      return { label, bench.run("calls", ("--event E%d %s"):format(count, flags)) }
    end
    local medians =
      bench.race(("%s, once and then %d times more"):format(name, times), project, '{"session_id":"s"}', 30, {
        row("outside, once", 1, ""),
        row("outside, more", times + 1, ""),
        row("in a pack, once", 1, "--as-pack"),
        row("in a pack, more", times + 1, "--as-pack"),
      })
    bench.figure("one call in a pack against one outside", (medians[4] - medians[3]) / (medians[2] - medians[1]), 10)
  end
end
