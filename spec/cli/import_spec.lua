local cli = require "spec.cli.support"
local json = require "dkjson"
local session = require "spec.support.session"
local testing = require "luahook.testing"

local SETTINGS = [[
{
  "model": "opus",
  "hooks": {
    "PreToolUse": [
      {
        "matcher": "Bash",
        "hooks": [
          {
            "type": "command",
            "if": "Bash(git push *)",
            "command": "sh \"$CLAUDE_PROJECT_DIR\"/no_push.sh",
            "timeout": 7
          },
          {
            "type": "http",
            "url": "http://localhost:9/hook"
          },
          {
            "type": "command",
            "command": "echo ran >>runs",
            "statusMessage": "Noting"
          }
        ]
      },
      {
        "matcher": "Edit|Write",
        "hooks": [
          {
            "type": "command",
            "command": "sh",
            "args": ["-c", "echo \"it's\nno\" >&2; exit 2"]
          }
        ]
      }
    ],
    "Stop": [
      {
        "hooks": [
          {
            "type": "prompt",
            "prompt": "Is it done?"
          }
        ]
      },
      {
        "hooks": [
          {
            "type": "command",
            "command": "touch stopped",
            "async": true
          }
        ]
      }
    ]
  }
}
]]

local function project_with(path, settings)
  return testing.project { [path] = settings or SETTINGS, ["no_push.sh"] = "echo No push >&2; exit 2" }
end

local function settings_with(event, ...) return json.encode { hooks = { [event] = { ... } } } end

local function group(matcher, entry)
  entry.type = "command"
  return { matcher = matcher, hooks = { entry } }
end

local function send(project, event)
  project.scripts = project:path ".claude/luahook"
  return project:run(event)
end

local function write_event() return { hook_event_name = "PreToolUse", tool_name = "Write", tool_input = {} } end

local function put_on_path(project)
  local script = ('exec %s "$@"'):format(testing.quote(project.binary))
  project:program("luahook", script)
end

describe("luahook import", function()
  it("shows what it would move and leave, and changes nothing without an answer", function()
    local project = project_with(cli.LOCAL)
    local before, output = cli.snapshot(project), cli.run(project, "import")
    assert.equal(1, output.status)
    assert.contains(output.stdout, 'settings.local.json:8  PreToolUse Bash: sh "$CLAUDE_PROJECT_DIR"/no_push.sh')
    assert.contains(output.stdout, "to .claude/luahook/PreToolUse/imported-01-no-push.local.lua")
    assert.contains(output.stdout, "http://localhost:9/hook\n    it is an HTTP hook")
    assert.contains(output.stdout, "Is it done?\n    it is a prompt hook")
    assert.contains(output.stderr, "--yes")
    assert.equal(before, cli.snapshot(project))
  end)

  it("keeps each hook's matcher, `if`, timeout and `async`", function()
    local project = project_with(cli.LOCAL)
    cli.ok(project, "import --yes")
    assert.contains(send(project, testing.bash "git push").reason, "No push")
    assert.equal("", send(project, testing.bash "git status").stdout)
    assert.contains(send(project, write_event()).reason, "it's\nno")
    assert.equal("ran\nran\n", project:read "runs")
    assert.contains(project:read ".claude/luahook/PreToolUse/imported-01-no-push.local.lua", "seconds = 7 }")

    local before_tool, at_stop = cli.entries(project, "PreToolUse"), cli.entries(project, "Stop")
    assert.same({ 2, "http", 7 + 600 + 600 + 2 }, { #before_tool, before_tool[1].type, before_tool[2].timeout })
    assert.same({ 3, "prompt", true }, { #at_stop, at_stop[1].type, at_stop[3].async })
    project:run({ hook_event_name = "Stop" }, { async = true })
    assert.equal("", project:read "stopped")
    assert.contains(cli.ok(project, "check --strict"), "all is well")
    assert.contains(cli.ok(project, "import"), "No hook was moved.")
  end)

  for name, first in pairs { ["a new project"] = "--version", ["a project with the starters"] = "init" } do
    it("is undone by uninstall in " .. name, function()
      local project = project_with(cli.LOCAL)
      cli.ok(project, first)
      cli.ok(project, "import --yes")
      assert.contains(cli.ok(project, "uninstall"), "Put 4 imported hooks back")
      assert.equal(SETTINGS, project:read(cli.LOCAL))
      assert.equal("", project:shell("find .claude -name 'imported*' -o -name async").stdout)
    end)
  end

  local COMPACT = '{"hooks":{"Stop":[{"note":"mine","hooks":[{"command":"a","type":"command","timeout":5.0},'
    .. '{"type":"command","command":"b"}]},{"hooks":[{"type":"command","command":"c"},{"type":"http"}]}]}}'
  for layout, text in pairs {
    ["no spaces"] = COMPACT,
    ["spaces inside braces"] = COMPACT:gsub("[{:,]", "%0 "):gsub("}", " }"),
    ["a line for each group"] = COMPACT:gsub('{"note', "\n  %0"):gsub('},{"hooks', '},\n  {"hooks'),
    ["tabs and CRLF"] = "\u{FEFF}" .. SETTINGS:gsub("  ", "\t"):gsub("\n", "\r\n"),
  } do
    it("is undone byte for byte in a file with " .. layout, function()
      local project = project_with(cli.LOCAL, text)
      assert.contains(cli.ok(project, "import --yes"), "Moved")
      cli.ok(project, "uninstall")
      assert.equal(text, project:read(cli.LOCAL))
    end)
  end

  it("leaves a hook that puts itself into the background, unless its entry says so too", function()
    for _, command in ipairs { [[echo '{"async":true}'; make]], 'python3 "$CLAUDE_PROJECT_DIR"/a.py', "node ~/a.js" } do
      local project = project_with(cli.LOCAL, settings_with("Stop", group(nil, { command = command })))
      project:write("a.py", 'print(json.dumps({"async": True}))')
      project:write("~/a.js", "console.log(JSON.stringify({ async: true }))")
      assert.contains(cli.ok(project, "import --yes"), "into the background by itself")
      project:write(cli.LOCAL, settings_with("Stop", group(nil, { command = command, async = true })))
      assert.contains(cli.ok(project, "import --yes"), "Moved 1 hook")
    end
  end)

  it("keeps what a PreCompact hook prints as plain text", function()
    local project = project_with(cli.LOCAL, settings_with("PreCompact", group(nil, { command = "echo Keep the plan" })))
    cli.ok(project, "import --yes")
    local event = testing.event("PreCompact", { trigger = "auto" })
    assert.matches("^Keep the plan\n?$", send(project, event).stdout)
    project:write(".claude/luahook/PreCompact/no.lua", 'return function() return { block = "Not now." } end')
    assert.same({ decision = "block", reason = "Not now." }, send(project, event).answer)
  end)

  it("keeps a handler that was edited, out of use", function()
    local project = project_with(cli.LOCAL, settings_with("Stop", group(nil, { command = "true" })))
    cli.ok(project, "import --yes")
    local path = ".claude/luahook/Stop/%simported-01-true.local.lua"
    local edited = project:read(path:format "") .. "-- Mine.\n"
    project:write(path:format "", edited)
    cli.ok(project, "uninstall")
    assert.same({ nil, edited }, { project:read(path:format ""), project:read(path:format ".") })
    assert.same({ { type = "command", command = "true" } }, cli.entries(project, "Stop"))
  end)

  it("runs a hook once that stood in several places, or that is added again", function()
    local entry = { command = "echo ran >>runs" }
    local settings = settings_with("PreToolUse", group("Bash, Write", entry), group("^Wri.*", entry))
    local project = project_with(cli.LOCAL, settings)
    cli.ok(project, "import --yes")
    project:write(cli.LOCAL, settings)
    cli.ok(project, "import --yes")
    send(project, write_event())
    send(project, testing.bash "ls")
    assert.equal("ran\nran\n", project:read "runs")
    cli.ok(project, "uninstall")
    assert.same(json.decode(settings), cli.settings(project))
  end)

  it("keeps the team's hooks for the team, and personal ones out of git", function()
    local project = project_with(cli.SHARED, settings_with("PreToolUse", group("Bash", { command = "exit 2" })))
    project:repository():write(cli.LOCAL, settings_with("Stop", group(nil, { command = "echo token" })))
    project.env.PATH = project.outside .. "/bin:/usr/bin:/bin"
    assert.contains(cli.ok(project, "import --shared --yes"), "luahook must be on your PATH")
    assert.equal("exit 2", cli.entries(project, "PreToolUse", cli.SHARED)[1].command)

    put_on_path(project)
    cli.ok(project, "import --yes")
    assert.equal("luahook", cli.entries(project, "PreToolUse", cli.SHARED)[1].command)
    assert.equal("deny", session.send(project, ".", testing.bash "ls").decision)
    local untracked = project:git "ls-files --others --exclude-standard .claude/luahook"
    assert.equal(".claude/luahook/PreToolUse/imported-01-exit.lua\n", untracked)
    assert.contains(project:shell("ls -l .claude/luahook/Stop").stdout, "-rw-------")

    cli.ok(project, "uninstall")
    assert.same({ { type = "command", command = "exit 2" } }, cli.entries(project, "PreToolUse", cli.SHARED))
    assert.same({ { type = "command", command = "echo token" } }, cli.entries(project, "Stop"))
  end)

  it("takes the user's hooks only with --user, and none that would come to run twice", function()
    local both, own = group(nil, { command = "both" }), group(nil, { command = "own" })
    local project = project_with(cli.LOCAL, settings_with("Stop", both))
    project:write("~/.claude/settings.json", settings_with("Stop", both, own))
    assert.contains(cli.ok(project, "import --yes"), "would come to run twice")
    assert.contains(cli.ok(project, "import --user --yes"), "Moved 1 hook")
    assert.contains(project:read "~/.claude/luahook/Stop/imported-01-own.lua", 'shell = "own"')
    cli.ok(project, "uninstall --user")
    assert.same(json.decode(settings_with("Stop", both, own)), cli.settings(project, "~/.claude/settings.json"))
  end)

  it("leaves what would not run as before", function()
    for reason, settings in pairs {
      ["broken regex"] = settings_with("PreToolUse", group("(?i)bash", { command = "a" })),
      ["malformed"] = settings_with("PreToolUse", group(nil, { command = "a", timeout = "5" })),
      ["asyncRewake"] = settings_with("Stop", group(nil, { command = "a", asyncRewake = true })),
      ["event with no tool"] = settings_with("Stop", group(nil, { command = "a", ["if"] = "Bash" })),
      ["only for Bash"] = settings_with("PreToolUse", group(nil, { command = "a", ["if"] = "Skill(x)" })),
      ["does not know"] = settings_with("Tomorrow", group(nil, { command = "a" })),
    } do
      local project = project_with(cli.LOCAL, settings)
      assert.contains(cli.ok(project, "import --yes"), reason)
      assert.equal(settings, project:read(cli.LOCAL))
    end
    assert.contains(cli.run(project_with(cli.LOCAL, "{,}"), "import --yes").stderr, "left as it is")
  end)

  it("moves no hook to where it would not run", function()
    local own = group("Bash", { command = "luahook run .claude/luahook" })
    local project = project_with(cli.LOCAL, settings_with("PreToolUse", own, group("Edit", { command = "a" })))
    project:write(cli.SHARED, settings_with("Stop", group(nil, { command = "b" })))
    project:write(".claude/luahook/luahook.json", '{"disabled": ["Stop"]}')
    local output = cli.ok(project, "import --yes")
    assert.contains(output, "may miss calls")
    assert.contains(output, "luahook.json switches off")
    assert.contains(output, "No hook was moved.")
  end)

  it("is mentioned by init and check, as no fault", function()
    local project = project_with(cli.LOCAL)
    assert.contains(cli.ok(project, "init"), "4 other hooks that `luahook import`")
    assert.contains(cli.ok(project, "check --strict"), "4 other hooks that `luahook import`")
    assert.equal(4, cli.json(project, "check").directories[1].importable)
    cli.ok(project, "import --yes")
    assert.not_contains(cli.ok(project, "init") .. cli.ok(project, "check"), "luahook import")
  end)
end)
