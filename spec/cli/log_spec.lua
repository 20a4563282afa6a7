local cli = require "spec.cli.support"
local json = require "dkjson"
local support = require "spec.support"
local testing = require "luahook.testing"

local STATE = "~/.local/state/luahook/"
local GUARD = support.returning('{ deny = "No." }', 'command = "rm"')

local function line(project, fields)
  local entry = { version = 1, time = os.time(), directory = project.scripts, event = "Stop", verdict = "none" }
  entry.handler, entry.microseconds = "Stop.lua", 1000
  for name, value in pairs(fields or {}) do
    entry[name] = value
  end
  return json.encode(entry) .. "\n"
end

local function count(project, flags) return select(2, cli.ok(project, "log --json " .. flags):gsub("\n", "")) end

describe("log", function()
  it("shows this directory's runs, oldest first, with what was printed", function()
    local project = support.hooks { ["PreToolUse.lua"] = GUARD, ["Stop.lua"] = support.handler 'print "a\\27b"' }
    assert.contains(cli.ok(project, "log"), "luahook check")
    project:run(testing.bash "rm x")
    project:run(testing.stop())
    assert.matches(
      "deny .* PreToolUse.lua  PreToolUse Bash\n.* Stop.lua  Stop\n +printed: a\\x1bb\n$",
      cli.ok(project, "log")
    )
  end)

  it("filters, reads the older file too, and skips a torn line", function()
    local project = support.hooks()
    project:write(STATE .. "log.1.jsonl", line(project, { time = os.time() - 7200 }):rep(30))
    project:write(
      STATE .. "log.jsonl",
      table.concat {
        line(project, { verdict = "deny", event = "PreToolUse", tool = "Bash", handler = "PreToolUse/a.lua" }),
        '{"version":1,"ti\n',
        line(project, { session = "abc-1", printed = "deny" }),
        line(project, { directory = "/elsewhere" }),
      }
    )
    for arguments, expected in pairs {
      [""] = 20,
      ["-n 100"] = 32,
      ["-n 100 --all"] = 33,
      ["-n 0"] = 0,
      ["--since 1h"] = 2,
      ["--verdict deny"] = 1,
      ["--event pre_tool_use"] = 1,
      ["--tool Bash --handler /a"] = 1,
      ["--session abc"] = 1,
      ["--dir /elsewhere"] = 1,
    } do
      assert.equal(expected, count(project, arguments), arguments)
    end
  end)

  it("sums up each handler", function()
    local project = support.hooks()
    local lines = line(project, { microseconds = 9000, verdict = "deny" }) .. line(project):rep(2)
    project:write(STATE .. "log.jsonl", line(project, { handler = "Stop/b.lua" }) .. lines)
    local times = { median = 1000, longest = 9000, total = 11000 }
    local expected = { handler = "Stop.lua", runs = 3, verdicts = { deny = 1, none = 2 }, microseconds = times }
    assert.same(expected, cli.json(project, "log --summary")[1])
    assert.matches("Stop.lua +3 +1.00 ms +9.00 ms +1 deny, 2 none\n", cli.ok(project, "log --summary"))
  end)

  it("refuses a newer format", function()
    local project = support.hooks()
    project:write(STATE .. "log.jsonl", line(project, { version = 2 }))
    assert.contains(cli.run(project, "log").stderr, "upgrade")
  end)

  it("follows new lines, also when the file is moved aside", function()
    local project = support.hooks()
    for _, name in ipairs { "first", "second", "third" } do
      project:write(name, line(project, { handler = name }))
    end
    project:write(STATE .. "log.jsonl", project:read "first")
    project:shell [[
      await() { for i in $(seq 300); do grep -q $1 seen && return; sleep 0.05; done; }
      log=~/.local/state/luahook/log
      "$LUAHOOK" log --follow > seen & await first
      cat second >> $log.jsonl; mv $log.jsonl $log.1.jsonl; cp third $log.jsonl; await third
      kill $!]]
    assert.matches("^[^\n]*first[^\n]*\n[^\n]*second[^\n]*\n[^\n]*third[^\n]*\n$", project:read "seen")
  end)
end)

describe("replay", function()
  local function recording(scripts)
    scripts["luahook.json"] = '{"record": true}'
    return support.hooks(scripts)
  end

  it("has nothing unless recording is on", function()
    local project = support.hooks { ["PreToolUse.lua"] = GUARD }
    project:run(testing.bash "ls private-name")
    assert.equal("", project:shell("grep -rl private-name ~").stdout)
    local output = cli.run(project, "replay")
    assert.equal(1, output.status)
    assert.contains(output.stderr, '"record": true')
  end)

  it("shows the verdicts that changed, and changes no state itself", function()
    local project = recording { ["PreToolUse/a.lua"] = GUARD }
    for _, command in ipairs { "rm x", "ls", "make \27" } do
      project:run(testing.bash(command))
    end
    project:run '{\n"hook_event_name": "Stop"\n}'
    assert.equal("600\n", project:shell("stat -c %a " .. STATE .. "events.jsonl").stdout)
    project:shell "cd .claude/luahook/PreToolUse && mv a.lua b.lua"
    assert.contains(cli.ok(project, "replay"), "4 events replayed, 0 verdicts changed")
    project:write(project.scripts .. "/PreToolUse/b.lua", support.returning('{ ask = "?" }', 'command = "make"'))
    local before, output = cli.snapshot(project), cli.run(project, "replay")
    assert.equal(1, output.status)
    assert.contains(output.stdout, "Bash  rm x\n  deny -> none\n    PreToolUse/a.lua: deny -> none\n")
    assert.contains(output.stdout, "Bash  make \\x1b\n  none -> ask\n")
    assert.equal(before, cli.snapshot(project))
    assert.equal(1, cli.json(project, "replay --event PreToolUse --last 1").replayed)
    project:write("draft/.keep", "")
    assert.equal(1, #cli.json(project, "replay --dir draft --from .claude/luahook").changes)
  end)

  it("replays in order, on one state", function()
    local body = 'if hook.state.session.get "seen" then return "Again" end hook.state.session.set("seen", true)'
    local project = recording { ["UserPromptSubmit.lua"] = support.handler(body) }
    project:run(testing.prompt "a")
    assert.adds_context(project:run(testing.prompt "b"))
    cli.ok(project, "replay")
  end)

  it("keeps within its size, and counts an event that was too large", function()
    local project = recording {}
    for _ = 1, 16 do
      project:run(testing.write("a", ("x"):rep(900000)))
    end
    project:run(testing.write("a", ("x"):rep(2000000)))
    assert.is_true(#project:read(STATE .. "events.jsonl") + #project:read(STATE .. "events.1.jsonl") < 10 << 20)
    assert.equal(1, cli.json(project, "replay").too_large)
  end)
end)
