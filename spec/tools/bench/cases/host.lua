-- The host alone: its start, many handlers, every event, and large events.
local support = require "spec.support"
local testing = require "luahook.testing"

local RULE = [[local hook = require "luahook"
return function(event)
  if event.tool_input.command:find("rm -rf", 1, true) then return { deny = "Not in " .. hook.project } end
end]]

local function start(bench)
  local files = { ["none/.keep"] = "" }
  for _, count in ipairs { 1, 20, 200 } do
    for index = 1, count do
      files[("%d/PreToolUse/%d.lua"):format(count, index)] = RULE
    end
  end
  local project, event = bench.hooks(nil, files), support.read "spec/fixtures/events/PreToolUse.Bash.json"
  bench.race("The host", project, event, 1000, {
    bench.TRUE,
    { "no handler", bench.run "none", at_most = 0.6 },
    { "one small handler", bench.run "1", at_most = 1.25 },
    { "20 small handlers", bench.run "20", at_most = 2.5 },
  })
  bench.figure("peak memory with one handler, MB", bench.peak_memory(project, testing.bash "ls", bench.run "1"), 4)
  bench.race(
    "Ten times the handlers",
    project,
    event,
    200,
    { { "20", bench.run "20" }, { "200", bench.run "200", at_most = 10 } }
  )

  local rivals = support.root .. "/spec/tools/bench/rivals/"
  bench.race("The same rule in other languages", project, event, 100, {
    bench.TRUE,
    { "bash with jq", bench.program "bash" .. " " .. rivals .. "rule.sh" },
    { "Python", bench.program "python3" .. " " .. rivals .. "rule.py" },
    { "Node", bench.program "node" .. " " .. rivals .. "rule.js" },
  })

  -- Nothing is cached, so a changed script costs only what the kernel charges for a file that was just written.
  bench.race("The first run after a script changed", project, event, 300, {
    bench.TRUE,
    { "(the change)", "cp 20/PreToolUse/1.lua 1/PreToolUse/1.lua" },
    { "one small handler", bench.run "1" },
  })
end

local function every_event(bench)
  local scripts, rows = {}, { bench.TRUE }
  for _, name in ipairs(support.EVENTS) do
    scripts[name .. ".lua"] = ("return function() return { %s = 'x' } end"):format(
      name == "WorktreeCreate" and "worktreePath" or "systemMessage"
    )
    rows[#rows + 1] = { name, bench.run(nil, "--event " .. name) }
  end
  bench.race(
    "Every event, with one handler that answers",
    bench.hooks(scripts),
    '{"session_id":"s","cwd":"/"}',
    100,
    rows
  )
end

local function large_events(bench)
  local project = bench.hooks(nil, {
    ["read/PreToolUse.lua"] = "return function() end",
    ["rewrite/PreToolUse.lua"] = support.handler(
      "event.tool_input.new = 1 return { updatedInput = event.tool_input }",
      "rewrites = true"
    ),
  })
  local shapes = {
    { "source code", '"', 'if (x) { say(\\"caf\u{E9}\\"); }\\n', '"' },
    { "small objects", "[", '{"id":12345,"tags":["a","b"],"score":0.25},', "0]" },
  }
  for _, shape in ipairs(shapes) do
    local name, opening, unit, closing = table.unpack(shape)
    for _, megabytes in ipairs { 5, 50 } do
      local value = opening .. unit:rep((megabytes << 20) // #unit) .. closing
      local event = '{"hook_event_name":"PreToolUse","tool_name":"T","tool_input":{"value":' .. value .. "}}"
      project:write("read/luahook.json", '{"limits":{"seconds":30}}')
      project:write("rewrite/luahook.json", '{"limits":{"seconds":30}}')
      bench.race(("A %d MB event of %s"):format(megabytes, name), project, event, megabytes > 5 and 3 or 9, {
        { "jq empty", bench.program "jq" .. " empty" },
        { "one handler", bench.run "read" },
        { "one handler that sends it all back", bench.run "rewrite" },
      })
    end
  end
end

local function decoders(bench)
  local body = [[local text, decode = hook.json.encode(event), %s.decode for _ = 1, 5000 do decode(text) end]]
  local project = bench.hooks(nil, {
    ["cjson/PostToolUse.lua"] = support.handler(body:format 'require "cjson"'),
    ["own/PostToolUse.lua"] = support.handler(body:format "hook.json"),
  })
  bench.race("Decoding an event 5,000 times", project, support.read "spec/fixtures/events/PostToolUse.Edit.json", 20, {
    { "lua-cjson, which keeps no source", bench.run "cjson" },
    { "hook.json", bench.run "own" },
  })
end

return function(bench)
  start(bench)
  every_event(bench)
  large_events(bench)
  decoders(bench)
end
