local json = require "dkjson"
local session = require "spec.support.session"
local support = require "spec.support"
local testing = require "luahook.testing"

local function script(command, keys)
  return ('return require("luahook").script { shell = %q, %s }'):format(command, keys or "")
end

local function printing(answer) return "printf %s " .. testing.quote(json.encode(answer)) end

local function specific(event, fields)
  fields.hookEventName = event
  return printing { hookSpecificOutput = fields }
end

local function run(command, event, keys)
  event = event or testing.bash "make"
  local project = support.hooks { [event.hook_event_name .. "/old.lua"] = script(command, keys) }
  return project:run(event), project
end

local function rewriting(command) return specific("PreToolUse", { updatedInput = { command = command } }) end

local function after_bash(stdout)
  local event = testing.bash "make"
  event.hook_event_name, event.tool_response = "PostToolUse", { stdout = stdout, stderr = "" }
  return event
end

local DENY = specific("PreToolUse", { permissionDecision = "deny", permissionDecisionReason = "No." })
local ALLOW = specific("PreToolUse", { permissionDecision = "allow" })
local START = { hook_event_name = "SessionStart", source = "startup" }

describe("hook.script", function()
  it("gives the program the client's own line, variables and folder", function()
    local project = support.hooks({
      ["PreToolUse.lua"] = 'return require("luahook").script { "sh", "show.sh", "${CLAUDE_PROJECT_DIR}/$HOME" }',
    }, { ["show.sh"] = 'cat >line; echo "$PWD $CLAUDE_PROJECT_DIR $MARK $1" >seen', ["src/x"] = "" })
    local line =
      '{"z":1e+21,"cwd":"%s/src","hook_event_name":"PreToolUse","tool_name":"X","tool_input":{"b":[],"a":{}}}\n'
    project.env.MARK = "marked"
    assert.equal("", project:run(line:format(project.root)).stdout)
    assert.equal(line:format(project.root), project:read "src/line")
    assert.equal((("@/src @ marked @/$HOME\n"):gsub("@", project.root)), project:read "src/seen")
  end)

  it("finds the project's script from a session that started in a subfolder or a worktree", function()
    local project = support.hooks(
      { ["PreToolUse.lua"] = script 'sh "$CLAUDE_PROJECT_DIR"/no.sh' },
      { ["no.sh"] = DENY }
    )
    project:write("src/x", "")
    project:repository():shell '"$LUAHOOK" init --no-starters'
    assert.equal("No.", session.send(project, "src", testing.bash "make").reason)
    local worktree = session.worktree(project)
    os.remove(worktree .. "/no.sh")
    assert.equal("No.", session.send(project, worktree, testing.bash "make").reason)
  end)

  it("leaves a script to the client in a worktree whose settings still have it, unless it can stop a call", function()
    local handler = 'return require("luahook").script { "sh", "-c", "echo >> ~/runs" }'
    local project = support.hooks { ["PreToolUse.lua"] = handler, ["Stop.lua"] = handler }
    project:repository():shell '"$LUAHOOK" init --no-starters'
    local worktree = session.worktree(project)
    local function runs(event)
      project:write("~/runs", "")
      session.all(project, worktree, event)
      return #project:read "~/runs"
    end
    assert.equal(1, runs(testing.stop()))
    local groups = { { hooks = { { type = "command", command = "sh", args = { "-c", "echo >> ~/runs" } } } } }
    project:write(worktree .. "/.claude/settings.json", json.encode { hooks = { PreToolUse = groups, Stop = groups } })
    assert.equal(1, runs(testing.stop()))
    assert.equal(2, runs(testing.bash "make"))
  end)

  it("takes output that is long or not UTF-8", function()
    assert.equal("", run("head -c 30000000 /dev/zero").stdout)
    assert.equal("a\u{FFFD}", run([[printf '{"decision":"block","reason":"a\377"}']]).reason)
  end)

  it("passes plain text on only where the client does", function()
    assert.equal("Hello\nthere", run("printf 'Hello\\nthere\\n'", START).context)
    assert.equal('{"a":1} and', run([[echo '{"a":1} and']], testing.prompt "hi").context)
    assert.equal("", run("echo Checked.").stdout)
    assert.equal("", run("echo Checked.", { hook_event_name = "Stop" }).stdout)
    assert.equal("/tmp/tree\n", run("echo /tmp/tree", { hook_event_name = "WorktreeCreate" }).stdout)
  end)

  it("reads JSON, and passes over unknown and misplaced fields", function()
    local answer = { note = 1, additionalContext = "Lost", allow = true, permissionDecision = "allow" }
    answer.hookSpecificOutput = { hookEventName = "PreToolUse", additionalContext = "Kept", other = 1 }
    local result = run("printf '\\357\\273\\277 '; " .. printing(answer))
    assert.same({ hookSpecificOutput = { hookEventName = "PreToolUse", additionalContext = "Kept" } }, result.answer)
    assert.equal("allow", run(printing { decision = "approve" }).decision)
    assert.equal("", run(printing { decision = "block", reason = "No." }, START).stdout)
    local request = { hook_event_name = "PermissionRequest", tool_name = "Bash", tool_input = { command = "make" } }
    assert.equal("allow", run(specific("PermissionRequest", { decision = { behavior = "allow" } }), request).decision)
  end)

  it("takes exit status 2 as the event's refusal", function()
    assert.equal("[echo No >&2; exit 2]: No\n", run("echo No >&2; exit 2").reason)
    assert.equal("deny", run(ALLOW .. "; exit 2").decision)
    assert.equal("No.", run(DENY .. "; echo Other >&2; exit 2").reason)
    assert.equal("deny", run("echo Go on >&2; exit 2", { hook_event_name = "Stop" }).decision)
    local shown = run("echo Odd >&2; exit 2", START)
    assert.contains(shown.message, ": Odd")
    assert.is_nil(shown.context)
  end)

  for name, command in pairs {
    ["a crash"] = "exit 1",
    ["a signal"] = "kill -SEGV $$",
    ["a missing program"] = "no-such-program",
    ["a hang"] = "sleep 30",
    ["broken JSON"] = "echo '{\"a\":}'",
    ["a wrong type"] = printing { systemMessage = json.null },
    ["false in place of text"] = printing { decision = "approve", reason = false },
    ["a wrong event name"] = specific("Stop", { permissionDecision = "allow" }),
    ["a crash after an approval"] = ALLOW .. "; exit 1",
  } do
    it("asks after " .. name .. ", and shows stderr", function()
      local seconds = name == "a hang" and 0.5 or 5
      local result, project =
        run("echo Trace$((6 * 7)) >&2; " .. command, nil, "limits = { seconds = " .. seconds .. " }")
      assert.equal("ask", result.decision)
      assert.contains(result.reason, "PreToolUse/old.lua")
      assert.contains(result.reason, "Trace42")
      assert.same({}, support.processes(project))
    end)
  end

  for name, command in pairs {
    ["a greeting"] = "printf 'Hi {you}, \"friend '; " .. DENY,
    ["a farewell"] = DENY .. "; echo; echo Bye",
    ["another object"] = "echo '{}'; " .. DENY,
    ["a crash"] = DENY .. "; exit 1",
    ["a wrong type"] = printing { decision = "block", reason = "No.", systemMessage = 1 },
    ["a missing event name"] = specific(nil, { permissionDecision = "deny", permissionDecisionReason = "No." }),
    ["a child that prints it late"] = "(sleep 0.1; " .. DENY .. ") &",
  } do
    it("keeps a refusal despite " .. name, function()
      local result = run(command)
      assert.same({ "deny", "No." }, { result.decision, result.reason })
    end)
  end

  it("takes no approval after a greeting, and no refusal that a prompt's context only quotes", function()
    assert.equal("", run("echo Hi; " .. ALLOW).stdout)
    local result = run("echo Print; " .. printing { decision = "block" } .. "; echo to refuse.", testing.prompt "hi")
    assert.is_nil(result.decision)
  end)

  it("leaves children in the background, even those that go on printing", function()
    local wait = "until [ -e go ]; do sleep 0.05; done; echo late; touch done"
    for _, command in ipairs { "(" .. wait .. ") &", [[echo '{"async":true}'; ]] .. wait } do
      local result, project = run(command)
      if command:find "async" then
        assert.tells_user(result, "move the handler under async/")
      else
        assert.silent(result)
      end
      project:write("go", "")
      assert.same({}, support.processes(project))
      assert.equal("", project:read "done")
    end
  end)

  it("runs programs side by side, and merges in name order", function()
    for _, event in ipairs { testing.bash "make", START } do
      local scripts, name = {}, event.hook_event_name
      for number = 1, 5 do
        local meet = "touch here%d; until [ $(ls here* | wc -l) = 5 ]; do sleep 0.02; done; "
        local command = meet:format(number) .. specific(name, { additionalContext = tostring(number) })
        scripts[("%s/%d.lua"):format(name, number)] = script(command)
      end
      assert.equal("12345", (support.hooks(scripts):run(event).context:gsub("%s", "")))
    end
  end)

  it("runs each program once though another hangs", function()
    local project = support.hooks {
      ["PreToolUse/a.lua"] = script("sleep 30", "limits = { seconds = 0.3 }"),
      ["PreToolUse/b.lua"] = script("echo ran >>runs; " .. DENY),
    }
    assert.equal("deny", project:run(testing.bash "make").decision)
    assert.equal("ran\n", project:read "runs")
  end)

  it("shows a guard what a program rewrote, whatever their order", function()
    local project = support.hooks {
      ["PreToolUse/a.lua"] = support.returning '{ deny = "Saw " .. event.tool_input.command }',
      ["PreToolUse/b.lua"] = script("cat >seen", "rewrites = false"),
      ["PreToolUse/c.lua"] = script(rewriting "changed"),
    }
    assert.equal("Saw changed", project:run(testing.bash "make").reason)
    assert.equal("changed", json.decode(project:read "seen").tool_input.command)
  end)

  it("adds two programs' rewrites up, and drops an approval of the old input", function()
    local function appending(word)
      local filter =
        [[{hookSpecificOutput: {hookEventName: "PreToolUse", updatedInput: (.tool_input | .command += " %s")}}]]
      return script("jq " .. testing.quote(filter:format(word)))
    end
    local result = support
      .hooks({
        ["PreToolUse/a.lua"] = appending "one",
        ["PreToolUse/b.lua"] = appending "two",
        ["PreToolUse/c.lua"] = script(ALLOW),
      })
      :run(testing.bash "make")
    assert.equal("make one two", result.input.command)
    assert.is_nil(result.decision)
  end)

  it("withholds output after a failure only for a program that has rewritten it before", function()
    local redact = specific("PostToolUse", { updatedToolOutput = { stdout = "hidden", stderr = "" } })
    local project = support.hooks { ["PostToolUse.lua"] = script("grep -q crash && exit 1; " .. redact) }
    assert.is_nil(project:run(after_bash "crash").output)
    assert.equal("hidden", project:run(after_bash "secret").output.stdout)
    assert.contains(project:run(after_bash "crash").output.stdout, "withheld")
  end)

  it("takes a handler's keys, and runs the program once for a call", function()
    local _, project = run("echo ran >>runs", testing.bash "git push a; git push b", 'command = "git push"')
    project:run(testing.bash "git status")
    assert.equal("ran\n", project:read "runs")
    assert.equal("", run(DENY, nil, 'matcher = "Edit"').stdout)
  end)

  it("reads `only_if` as the client reads `if`", function()
    local function takes(rule, event) return run(DENY, event, ("only_if = %q"):format(rule)).decision == "deny" end
    for command, taken in pairs {
      ["git push"] = true,
      ["make && A=1 git push -f"] = true,
      ["timeout 5 git push"] = true,
      ["git $WHAT"] = true,
      ["git pushy"] = false,
      ['sh -c "git push"'] = false,
      ["/usr/bin/git push"] = false,
      ["git -C . push"] = false,
    } do
      assert.equal(taken, takes("Bash(git push *)", testing.bash(command)), command)
    end
    local function file(tool, path)
      return { hook_event_name = "PreToolUse", tool_name = tool, tool_input = { file_path = path } }
    end
    assert.is_true(takes("Edit(*.c)", file("Edit", "src/a.c")))
    assert.is_false(takes("Edit(*.c)", file("Write", "src/a.c")))
    assert.is_false(takes("Edit(/src/**)", file("Edit", "lib/src/a.c")))
    assert.is_true(takes("mcp__notes", file("mcp__notes__add", "a")))
  end)

  it("decides nothing in async/", function()
    local answer = specific("PreToolUse", { permissionDecision = "deny", additionalContext = "Later" })
    local project = support.hooks { ["async/PreToolUse.lua"] = script(answer) }
    local result = project:run(testing.bash "make", { async = true })
    assert.same({ hookSpecificOutput = { hookEventName = "PreToolUse", additionalContext = "Later" } }, result.answer)
  end)

  it("says what is wrong with its table", function()
    local project = support.hooks { ["PreToolUse.lua"] = 'return require("luahook").script "check.py"' }
    assert.contains(project:run(testing.bash "make").reason, "PreToolUse.lua: script takes a program")
    assert.contains(run("true", nil, 'only_if = "git push"').reason, "must be one permission rule")
  end)
end)
