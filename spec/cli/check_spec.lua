local cli = require "spec.cli.support"
local json = require "dkjson"
local support = require "spec.support"
local testing = require "luahook.testing"

-- Asserts that there is exactly one finding, of this level, and that it holds each part.
local function finds(project, level, ...)
  local report = cli.json(project, "check " .. (project.flags or ""))
  local text = json.encode(report.findings)
  assert.equal(1, #report.findings, text)
  local finding = report.findings[1]
  assert.same({ level, level == "warning" }, { finding.level, report.ok })
  assert.is_true(#finding.fix > 0)
  for _, part in ipairs { ... } do
    assert.contains(("%s: %s; %s"):format(finding.where, finding.problem, finding.fix), part)
  end
end

local function with_entry(event, change)
  local project = cli.project { [event .. ".lua"] = cli.QUIET }
  cli.edit(project, function(hooks) change(hooks[event][1].hooks[1], hooks[event], project) end)
  return project
end

describe("check", function()
  it("passes the starters, runs no handler, and changes nothing", function()
    local project = support.hooks { ["Stop.lua"] = support.handler 'hook.fs.write("ran", "")', ["README.md"] = "" }
    project:write(project.scripts .. "/luahook.json", '{"record": true, "disabled": ["briefing"]}')
    cli.ok(project, "init")
    project.env.TMPDIR = project.home
    local before = cli.snapshot(project)
    assert.contains(cli.ok(project, "check --strict"), " handlers; all is well")
    assert.equal(before, cli.snapshot(project))
  end)

  it("fails on a warning only with --strict", function()
    local project = with_entry("PreToolUse", function(entry) entry.onFailure = nil end)
    assert.same({ 0, 1 }, { cli.run(project, "check").status, cli.run(project, "check --strict").status })
  end)

  for name, case in pairs {
    ["a syntax error"] = { "Stop/a.lua", "\nreturn (", "error", "Stop/a.lua:2" },
    ["a misspelt key"] = { "PreToolUse.lua", support.handler("", 'macher = "Bash"'), "error", "`matcher`?" },
    ["`command` without a tool"] = { "Stop.lua", support.handler("", 'command = "make"'), "warning", "never runs" },
    ["`path` without a file"] = { "Stop.lua", support.handler("", 'path = "*.c"'), "warning", "never runs" },
    ["`command` and `path`"] = {
      "PreToolUse.lua",
      support.handler("", 'command = "a", path = "b"'),
      "warning",
      "`effect`",
    },
    ["a bad regex"] = { "PostToolUse.lua", support.handler("", 'matcher = "a("'), "error", "bad regex" },
    ["a broken async handler"] = { "async/Stop.lua", "return 1", "error", "async/Stop.lua" },
    ["a misspelt event"] = { "PreToolUes/a.lua", cli.QUIET, "error", "rename it to PreToolUse" },
    ["a handler at the top"] = { "guard.lua", cli.QUIET, "error", "guard.lua never runs" },
    ["a broken luahook.json"] = { "luahook.json", '{"limit": {}}', "error", "luahook.json", "`limits`?" },
    ["Luahook.json #linux"] = { "Luahook.json", "{}", "error", "in lower case" },
    ["a folder in the wrong case"] = { "Programs/a.lua", "return {}", "error", "rename it to programs" },
    ["a `disabled` in vain"] = { "luahook.json", '{"disabled": ["Guard"]}', "warning", "`Guard`" },
    ["a tool in lower case"] = { "PreToolUse.lua", support.handler("", 'matcher = "Edit|bash"'), "warning", "`Bash`" },
    ["a bare MCP server"] = { "PreToolUse.lua", support.handler("", 'matcher = "mcp__a"'), "warning", "mcp__a__.*" },
    ["a permission rule"] = { "PreToolUse.lua", support.handler("", 'matcher = "Bash(a *)"'), "warning", "`command`" },
    ["an ignored matcher"] = { "Stop.lua", support.handler("", 'matcher = "x"'), "warning", "Stop ignores" },
    ["a subfolder"] = { "Stop/more/a.lua", cli.QUIET, "warning", "Stop/more" },
    ["a hidden extension at the top"] = { "Stop.lua.TXT", cli.QUIET, "warning", "Stop.lua.TXT" },
    ["a hidden extension of the options"] = { "luahook.json.txt", "{}", "warning", "luahook.json.txt" },
    ["a hidden extension of a description"] = { "programs/a.lua.txt", "", "warning", "programs/a.lua.txt" },
    ["a hidden extension in async/"] = { "async/Stop/a.lua.txt", "", "warning", "async/Stop/a.lua.txt" },
    ["a hidden extension"] = { "Stop/a.lua.txt", cli.QUIET, "warning", "a.lua.txt" },
  } do
    it("finds " .. name, function() finds(cli.project { [case[1]] = case[2] }, table.unpack(case, 3)) end)
  end

  for name, case in pairs {
    ["a binary that is gone"] = { "Stop", { command = "/gone/luahook" }, "error", "does not exist" },
    ["a binary that is not on PATH"] = { "Stop", { command = "luahook-gone" }, "error", "not on PATH" },
    ["a tilde that nothing expands"] = { "Stop", { command = "~/luahook" }, "error", "not a full path" },
    ["a client that gives up first"] = { "Stop", { timeout = 5 }, "error", "gives up after 5 s" },
    ["a guard that fails open"] = { "PreToolUse", { onFailure = "continue" }, "warning", "onFailure" },
    ["a failure that ends the turn"] = { "PostToolBatch", { onFailure = "block" }, "warning", "end a turn" },
    ["a guard in the background"] = { "PreToolUse", { async = true }, "error", "ignored" },
    ["a filter"] = { "PreToolUse", { ["if"] = "Bash(git *)" }, "warning", "`if`", "remove the entry" },
  } do
    it("finds " .. name, function()
      local key, value = next(case[2])
      finds(with_entry(case[1], function(entry) entry[key] = value end), table.unpack(case, 3))
    end)
  end

  it("finds wrong arguments", function()
    finds(with_entry("Stop", function(entry) entry.args[2] = ".claude/luahook" end), "error", "relative")
    finds(with_entry("Stop", function(entry) entry.args[4] = "Setup" end), "error", "--event Setup")
    finds(with_entry("Stop", function(entry) entry.args[6] = "3" end), "warning", "may take 12 s")
    finds(with_entry("Stop", function(entry) entry.args[7] = "--sandbx" end), "error", "--sandbox")
  end)

  it("finds what is not registered, and what is registered in vain", function()
    finds(support.hooks { ["Stop.lua"] = cli.QUIET }, "error", "not registered", "luahook init")
    finds(testing.project(), "error", "no such directory")
    local project = cli.project { ["WorktreeCreate.lua"] = cli.QUIET }
    project:shell "cd .claude/luahook && cp WorktreeCreate.lua Setup.lua"
    finds(project, "error", "Setup has handlers, but is not registered")
    project:shell "cd .claude/luahook && rm WorktreeCreate.lua Setup.lua .types/.handlers"
    finds(project, "error", "WorktreeCreate is registered, but has no handler")
  end)

  it("takes an event that is newer than the binary, once it is registered", function()
    local project = cli.project { ["QuiteNovel.lua"] = cli.QUIET }
    cli.edit(
      project,
      function(hooks)
        hooks.QuiteNovel =
          { { hooks = { { type = "command", command = project.binary, args = { "run", project.scripts } } } } }
      end
    )
    cli.ok(project, "init")
    cli.ok(project, "check --strict")
    assert.silent(project:run(testing.start()))
  end)

  it("finds a registered directory that is gone, with a fix that works", function()
    local project = cli.project()
    project:shell '"$LUAHOOK" init --dir old && mv old new'
    finds(project, "error", "is gone", "uninstall --dir")
    cli.ok(project, "uninstall --dir old")
    cli.ok(project, "check --strict")
  end)

  it("finds a double, which init then mends", function()
    local project = cli.project()
    local text = project:read(cli.LOCAL)
    project.env.PATH = project.binary:match "(.*)/" .. ":" .. project.env.PATH
    cli.ok(project, "init --shared")
    project:write(cli.LOCAL, text)
    finds(project, "error", "run twice", "init --shared")
    cli.ok(project, "init --shared")
    cli.ok(project, "check --strict")
  end)

  it("finds disableAllHooks, unless a more particular file overrides it", function()
    local project = cli.project({}, { ["~/.claude/settings.json"] = '{\n"disableAllHooks": true}' })
    finds(project, "error", "~/.claude/settings.json:2", "disableAllHooks")
    project:write(cli.SHARED, '{"disableAllHooks": false}')
    cli.ok(project, "check")
  end)

  it("names somebody else's malformed entry, and never runs their hooks", function()
    local function with(hooks) return cli.project({}, { [cli.SHARED] = '{"hooks":\n' .. hooks .. "}" }) end
    local project = with '{"PreToolUse": [{"hooks": [{"type": "command", "command": "touch ran",\n"timeout": "5"}]}]}'
    finds(project, "error", cli.SHARED .. ":3", "every hook in this file", "`timeout` must be a number")
    assert.is_nil(project:read "ran")
    finds(with '{"PreToolUse": [{"matcher": ["Bash"], "hooks": []}]}', "error", "`matcher` must be a string")
    finds(with '{"Stop": [{"type": "command", "command": "x"}]}', "error", "`hooks` must be a list")
    finds(with '{"Stop": [{"hooks": [{"command": "x"}]}]}', "error", "`type` must be")
    finds(with '{"Stop": [{"hooks": [null]}]}', "error", "must be an object")
    finds(with '{"preToolUse": []}', "error", "write PreToolUse")
    finds(with "[", "error", "line 2")
  end)

  local function in_shell(template)
    return with_entry("Stop", function(entry, _, project)
      entry.command, entry.args = template:format(project.binary .. " run " .. project.scripts .. " --event Stop"), nil
    end)
  end

  it("warns of the shell form, and names the bytes that a profile prints", function()
    finds(in_shell "%s", "warning", "through a shell")
    for _, template in ipairs { ". ~/.profile; %s", "bash -lc '%s'", "echo Welcome back; %s" } do
      local project = in_shell(template)
      project:write("~/.profile", "echo Welcome back")
      local output = cli.run(project, "check")
      assert.equal(1, output.status)
      assert.contains(output.stdout, 'stray bytes, so the agent ignores every answer: "Welcome back\\n"')
    end
  end)

  it("does not start a command that does more than run luahook", function()
    for _, template in ipairs { "touch ran; %s", "echo > ran; %s", "%s > ran", "echo $(touch ran); %s", "sh x; %s" } do
      local project = in_shell(template)
      project:write("x", "touch ran")
      assert.contains(cli.run(project, "check").stdout, "so it was not tried")
      assert.is_nil(project:read "ran")
    end
  end)

  it("reads a plugin's hooks, and finds a launcher with CRLF or without its execute bit", function()
    local project = testing.project { [".claude-plugin/plugin.json"] = "{}", ["scripts/Stop.lua"] = cli.QUIET }
    local entry = { type = "command", command = "${CLAUDE_PLUGIN_ROOT}/start" }
    entry.args, project.flags = { "run", "${CLAUDE_PLUGIN_ROOT}/scripts", "--event", "Stop" }, "--dir scripts"
    project:write("hooks/hooks.json", json.encode { hooks = { Stop = { { hooks = { entry } } } } })
    project:write("start", '#!/bin/sh\r\nexec "$LUAHOOK" "$@"\r\n')
    finds(project, "error", "CRLF")
    project:write("start", '#!/bin/sh\nexec "$LUAHOOK" "$@"\n')
    finds(project, "error", "chmod +x")
    project:shell "chmod +x start"
    cli.ok(project, "check --strict --dir scripts")
  end)
end)

describe("SessionStart", function()
  local function add(project, path) project:write(project.scripts .. "/" .. path, cli.QUIET) end

  it("tells of a misspelt or unregistered event until that is mended", function()
    local project = cli.project { ["lib/a.lua"] = "", ["a_spec.lua"] = "", ["notes/a.md"] = "", ["README.md"] = "" }
    assert.silent(project:run(testing.start()))
    add(project, "pre_compact/a.lua")
    add(project, "async/Stop.lua")
    add(project, "Sotp.lua")
    local result = project:run(testing.start())
    assert.tells_user(result, "PreCompact has handlers, but is not registered; run `luahook init`")
    assert.tells_user(result, "async/Stop has handlers")
    assert.tells_user(result, "rename it to Stop.lua")
    assert.silent(project:run(testing.bash "ls"))
    project:shell 'mv .claude/luahook/Sotp.lua .claude/luahook/Stop.lua && "$LUAHOOK" init'
    assert.silent(project:run(testing.start()))
  end)

  it("is silent for a directory that is run by hand, and for a disabled handler", function()
    assert.silent(support.hooks({ ["Setup.lua"] = cli.QUIET, ["Sotp.lua"] = cli.QUIET }):run(testing.start()))
    local project = cli.project { ["luahook.json"] = '{"disabled": ["Setup"]}' }
    add(project, "Setup.lua")
    assert.silent(project:run(testing.start()))
  end)

  it("claims nothing about registrations that it cannot see", function()
    local project = support.hooks { ["Setup.lua"] = cli.QUIET, ["Sotp.lua"] = cli.QUIET }
    local result = project:run(testing.start(), { flags = "--event SessionStart" })
    assert.tells_user(result, "Sotp.lua")
    assert.is_not.tells_user(result, "Setup")
  end)

  it("does not take the user's directory for the project's", function()
    local project = cli.project({}, { ["~/.claude/luahook/Setup.lua"] = cli.QUIET })
    cli.ok(project, "init --user --no-starters")
    add(project, "Setup.lua")
    assert.tells_user(project:run(testing.start()), "Setup has handlers")
  end)

  it("knows a plugin's hooks, in shell form too", function()
    local project = testing.project { ["~/plugin/scripts/Stop.lua"] = cli.QUIET }
    local group = { { hooks = { { type = "command", command = 'sh start run "${CLAUDE_PLUGIN_ROOT}/scripts"' } } } }
    project:write("~/plugin/hooks/hooks.json", json.encode { hooks = { SessionStart = group, Stop = group } })
    project.scripts, project.env.CLAUDE_PLUGIN_ROOT = project:path "~/plugin/scripts", project:path "~/plugin"
    assert.silent(project:run(testing.start()))
    add(project, "Setup.lua")
    assert.tells_user(project:run(testing.start()), "Setup has handlers")
  end)
end)
