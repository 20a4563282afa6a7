local cli = require "spec.cli.support"
local support = require "spec.support"
local testing = require "luahook.testing"

describe("try", function()
  it("shows each handler, and the answer that run gives", function()
    local project = support.hooks {
      ["PreToolUse/a.lua"] = support.handler('print "looked" return { deny = "No." }', 'command = "git push"'),
      ["PreToolUse/b.lua"] = support.handler("", 'matcher = "Edit"'),
    }
    local text = cli.ok(project, "try --bash 'git push -f'")
    assert.matches("deny +PreToolUse/a.lua +[%d.]+ ms, %d+ instructions\n +printed: looked\n", text)
    assert.matches("skipped +PreToolUse/b.lua +its `matcher` does not match", text)
    assert.contains(text, project:run(testing.bash "git push -f").stdout)
    local report = cli.json(project, "try --bash 'git push -f'")
    assert.same({ "deny", "No." }, { report.verdict, report.answer.hookSpecificOutput.permissionDecisionReason })
  end)

  it(
    "shows a path of which a part is known only at run time",
    function() assert.contains(cli.ok(support.hooks(), [[try --bash 'rm "$folder/a"']]), "…/a") end
  )

  it("builds the event that the options describe", function()
    local project = support.hooks({}, { ["src/a"] = "" })
    local function event(arguments) return cli.json(project, "try " .. arguments).event end
    assert.same({ file_path = project:path "a.c", content = "-x" }, event("--write a.c --content -x").tool_input)
    assert.equal("Read", event("--read=a.c").tool_name)
    assert.equal("a=b", event("--prompt a=b").prompt)
    assert.equal("startup", event("session-start").source)
    assert.equal("out", event("PostToolUse --bash ls --set tool_response.stdout=out").tool_response.stdout)
    assert.same(
      { n = 5, on = false },
      event("--tool mcp__a__b --set tool_input.n=5 --set tool_input.on=false").tool_input
    )
    assert.contains(project:shell('cd src && "$LUAHOOK" try --edit a --json').stdout, project:path "src/a")
  end)

  it("can build every event", function()
    local project = support.hooks()
    for _, name in ipairs(support.EVENTS) do
      project:write(("%s/%s.lua"):format(project.scripts, name), support.handler "print(event.hook_event_name)")
      assert.contains(cli.ok(project, "try " .. name), "printed: " .. name)
    end
  end)

  it("takes an event from a file or stdin, and names the fault in a bad one", function()
    local project = support.hooks { ["Stop.lua"] = support.returning "{ block = event.note }" }
    local text = '\239\187\191{\r\n"hook_event_name": "Stop", "note": "Go on"\r\n}\r\n'
    project:write("stop.json", text)
    assert.contains(cli.ok(project, "try stop.json"), "Reason:  Go on")
    assert.contains(cli.run(project, "try -", text).stdout, "Reason:  Go on")
    assert.contains(cli.run(project, "try -", "{\n,").stderr, "line 2")
    assert.contains(cli.run(project, "try -", "{}").stderr, "hook_event_name")
    assert.contains(cli.run(project, "try gone.json").stderr, "No such file")
  end)

  it("leaves the state, the log, the records and the client's env file alone", function()
    local body = 'hook.state.project.set("k", 1) assert(hook.setenv("A", "b"))'
    local project = support.hooks { ["SessionStart.lua"] = support.handler(body), ["luahook.json"] = '{"record":true}' }
    project.env.CLAUDE_ENV_FILE, project.env.TMPDIR = project:write("env", ""), project.home
    local before = cli.snapshot(project)
    cli.ok(project, "try SessionStart")
    assert.equal(before, cli.snapshot(project))
  end)

  it("exits 1 when a handler fails, in the background too", function()
    local output = cli.run(support.hooks { ["async/Stop.lua"] = support.handler "error 'broken'" }, "try Stop")
    assert.equal(1, output.status)
    assert.contains(output.stdout, "failure: async/Stop.lua:1: broken")
  end)

  it("runs a pack under the needs that it declares", function()
    local source = support.returning "{ context = assert(hook.fs.read 'a.txt') }"
    local project = support.hooks(
      { ["SessionStart.lua"] = source, ["pack.json"] = '{"name":"p"}' },
      { ["a.txt"] = "A" }
    )
    assert.equal(1, cli.run(project, "try SessionStart").status)
    project:write(project.scripts .. "/pack.json", '{"name": "p", "needs": {"read": ["a.txt"]}}')
    cli.ok(project, "try SessionStart")
    cli.ok(project, "check")
  end)

  it("uses the nearest directory, else the user's, or the one named", function()
    local project =
      testing.project { ["~/.claude/luahook/Stop/user.lua"] = cli.QUIET, ["a/Stop/named.lua"] = cli.QUIET }
    assert.contains(cli.ok(project, "try Stop"), "user.lua")
    project:write(".claude/luahook/Stop/near.lua", cli.QUIET)
    assert.contains(project:shell('cd a/Stop && "$LUAHOOK" try Stop').stdout, "near.lua")
    assert.contains(cli.ok(project, "try Stop --dir a"), "named.lua")
    assert.contains(cli.run(testing.project(), "try Stop").stderr, "`luahook init` makes one")
  end)

  it("spells out control characters, and colours only a terminal #linux", function()
    local body = "print(event.prompt) return { block = event.prompt }"
    local project = support.hooks { ["UserPromptSubmit.lua"] = support.handler(body) }
    local arguments = "try --prompt " .. testing.quote "\27[2J\r\127\194\155"
    for _, text in ipairs { cli.ok(project, arguments), cli.ok(project, arguments .. " --json") } do
      assert.is_nil(text:find "[\27\r\127]" or text:find "\194\155")
    end
    local on_terminal = [[script -qc '"$LUAHOOK" try --prompt a' /dev/null]]
    assert.contains(project:shell(on_terminal).stdout, "\27[31mdeny")
    assert.is_nil(project:shell("NO_COLOR=1 " .. on_terminal).stdout:find "\27")
  end)
end)
