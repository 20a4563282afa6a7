local cli = require "spec.cli.support"
local support = require "spec.support"
local testing = require "luahook.testing"

local ALWAYS = { "PostToolUse", "PreSkillShellCommand", "PreToolUse", "SessionStart", "Stop", "UserPromptSubmit" }
local WITH_STARTERS = { "PostToolBatch", "PostToolUse", "PostToolUseFailure", table.unpack(ALWAYS, 2) }
local DIRECTORY = "${CLAUDE_PROJECT_DIR}/.claude/luahook"

local function registered(project, path)
  local names = {}
  for name in pairs(cli.settings(project, path).hooks or {}) do
    names[#names + 1] = name
  end
  table.sort(names)
  return names
end

describe("init", function()
  it("lays down the starters, and registers their events in exec form", function()
    local project = testing.project()
    cli.ok(project, "init")
    assert.equal(support.read "scripts/PreToolUse/guard.lua", project:read ".claude/luahook/PreToolUse/guard.lua")
    assert.same(WITH_STARTERS, registered(project))
    for _, event in ipairs(WITH_STARTERS) do
      local timeout = event == "UserPromptSubmit" and 30 or 60
      local expected = { type = "command", command = project.binary, timeout = timeout }
      expected.args = { "run", DIRECTORY, "--event", event, "--timeout", tostring(timeout) }
      expected.onFailure = event:find "^Pre" and "block" or nil
      assert.same({ expected }, cli.entries(project, event))
    end
  end)

  it("changes nothing when run twice", function()
    local project = testing.project()
    cli.ok(project, "init")
    local before = cli.snapshot(project)
    assert.contains(cli.ok(project, "init"), "already registered")
    assert.equal(before, cli.snapshot(project))
  end)

  it("keeps the user's scripts, and brings a deleted starter back only when asked", function()
    local project = support.hooks { ["PreToolUse/guard.lua"] = cli.QUIET }
    cli.ok(project, "init")
    assert.equal(cli.QUIET, project:read ".claude/luahook/PreToolUse/guard.lua")
    assert(os.remove(project:path ".claude/luahook/SessionStart/briefing.lua"))
    cli.ok(project, "init")
    assert.is_nil(project:read ".claude/luahook/SessionStart/briefing.lua")
    cli.ok(project, "init --starters")
    assert.is_string(project:read ".claude/luahook/SessionStart/briefing.lua")
  end)

  it("registers other events only while they have a handler", function()
    local project = cli.project {
      ["session_end.lua"] = cli.QUIET,
      ["WorktreeCreate/off.lua"] = cli.QUIET,
      ["Setup/only_spec.lua"] = "",
      ["luahook.json"] = '{"disabled": ["WorktreeCreate/off"]}',
    }
    assert.equal(#ALWAYS + 1, #registered(project))
    assert.equal(7, cli.entries(project, "SessionEnd")[1].timeout)
    os.remove(project.scripts .. "/session_end.lua")
    cli.ok(project, "init")
    assert.same(ALWAYS, registered(project))
  end)

  it("gives a timeout that covers all the handlers' limits, and a pack's once", function()
    local project = cli.project {
      ["Stop/a.lua"] = support.handler("", "limits = { seconds = 300 }"),
      ["Stop/b.lua"] = cli.QUIET,
      ["packs/p/Stop/a.lua"] = cli.QUIET,
      ["packs/p/Stop/b.lua"] = cli.QUIET,
      ["packs/p/PreCompact.lua"] = cli.QUIET,
      ["PreToolUse.lua"] = support.handler("", "limits = { seconds = 99.5 }"),
      ["luahook.json"] = '{"limits": {"seconds": 20}}',
    }
    local stop = cli.entries(project, "Stop")[1]
    assert.same({ 342, "342" }, { stop.timeout, stop.args[6] })
    assert.equal(102, cli.entries(project, "PreSkillShellCommand")[1].timeout)
    assert.equal(1, #cli.entries(project, "PreCompact"))
  end)

  it("registers async/ in the background, where a failure blocks nothing", function()
    local project = cli.project { ["async/PreToolUse.lua"] = cli.QUIET }
    local entry = cli.entries(project, "PreToolUse")[2]
    assert.same({ DIRECTORY .. "/async", true }, { entry.args[2], entry.async, entry.onFailure })
    assert.equal(1, #cli.entries(project, "PreSkillShellCommand"))
  end)

  it("has the client watch the files that a FileChanged matcher names", function()
    local project = cli.project { ["FileChanged.lua"] = support.handler("", 'matcher = ".envrc"') }
    local groups = cli.settings(project).hooks.FileChanged
    assert.same({ [2] = ".envrc" }, { groups[1].matcher, groups[2].matcher })
    assert.contains(cli.ok(project, "init"), "already")
    cli.ok(project, "check --strict")
  end)

  it("sets status messages, and keeps them and the user's own keys afterwards", function()
    local project = cli.project()
    cli.ok(project, [[init --status-message 'Hooks "run"' --status-message stop=Testing]])
    cli.edit(project, function(hooks) hooks.Stop[1].hooks[1].note = "mine" end)
    project:write(project.scripts .. "/Stop.lua", support.handler("", "limits = { seconds = 100 }"))
    cli.ok(project, "init")
    local stop = cli.entries(project, "Stop")[1]
    assert.same({ "Testing", "mine", 102 }, { stop.statusMessage, stop.note, stop.timeout })
    assert.equal('Hooks "run"', cli.entries(project, "PreToolUse")[1].statusMessage)
  end)

  it("--shared holds no path of this machine, takes over from the local settings, and is then kept", function()
    local project = cli.project()
    cli.ok(project, "init --shared")
    assert.equal("luahook", cli.entries(project, "Stop", cli.SHARED)[1].command)
    assert.is_nil(project:read(cli.SHARED):find '"/')
    cli.ok(project, "init")
    assert.same({}, registered(project))
    assert.contains(cli.run(project, "init --shared --dir ~/elsewhere").stderr, "inside the project")
    assert.is_nil(project:read "~/elsewhere/.luarc.json")
  end)

  it("keeps the local settings that it makes out of git", function()
    local project = testing.project():repository()
    cli.ok(project, "init --no-starters")
    assert.equal("?? .claude/luahook/.luarc.json\n", project:git "status --short --untracked-files")
  end)

  it("--user works in the home folder, and follows CLAUDE_CONFIG_DIR", function()
    local project = testing.project()
    cli.ok(project, "init --user")
    assert.equal(project:path "~/.claude/luahook", cli.entries(project, "Stop", "~/.claude/settings.json")[1].args[2])
    assert.equal("", project:shell("ls -A").stdout)
    project.env.CLAUDE_CONFIG_DIR = project:path "~/moved"
    cli.ok(project, "init --user")
    assert.same(WITH_STARTERS, registered(project, "~/moved/settings.json"))
  end)

  it("says that a plain run in the home folder covers no project", function()
    local project = testing.project()
    assert.contains(project:shell('cd && "$LUAHOOK" init').stdout, "To cover all your projects, add --user")
    assert.not_contains(cli.ok(project, "init"), "home folder")
  end)

  it("finds the project from a subfolder, and never takes the home folder for one", function()
    local project = testing.project({ ["src/deep/a.c"] = "", ["~/work/a.c"] = "" }):repository()
    project:shell '"$LUAHOOK" init --user; cd src/deep && "$LUAHOOK" init; cd ~/work && "$LUAHOOK" init'
    assert.same(WITH_STARTERS, registered(project))
    assert.same(WITH_STARTERS, registered(project, "~/work/" .. cli.LOCAL))
  end)

  it("works with the binary and the project under an awkward path", function()
    local project, folder = testing.project(), testing.quote "a b/it's $x"
    local script =
      'mkdir -p %s && cd %s && cp "$LUAHOOK" . && ./luahook init && ./luahook init && ./luahook check --strict'
    local output = project:shell(script:format(folder, folder))
    assert.equal(0, output.status, output.stdout)
    assert.equal(1, #cli.entries(project, "Stop", "a b/it's $x/" .. cli.LOCAL))
  end)

  it("mends a moved binary, a shell form and a double, and leaves a sandboxed entry alone", function()
    local project = cli.project()
    cli.edit(project, function(hooks)
      hooks.Stop[1].hooks[1].command = "/gone/luahook"
      hooks.Stop[2] = hooks.Stop[1]
      hooks.PreToolUse[1].hooks[1] = { type = "command", command = 'luahook run "$CLAUDE_PROJECT_DIR"/.claude/luahook' }
      table.insert(hooks.PostToolUse[1].hooks[1].args, "--sandbox")
    end)
    local sandboxed = cli.entries(project, "PostToolUse")
    cli.ok(project, "init")
    assert.same(sandboxed, cli.entries(project, "PostToolUse"))
    cli.ok(project, "check --strict")
  end)
end)

describe("a settings file", function()
  local THEIRS = '{"type": "command", "command": "./lint luahook run x"}'
  local layouts = {
    ["of one line"] = '{"z":1.50,"a":[],"big":9223372036854776000,"e":"\\u00e9\\/\\ud800","n":null}',
    ["with tabs"] = '{\n\t"z": {},\n\t"hooks": {\n\t\t"Stop": [\n\t\t\t{"hooks": [' .. THEIRS .. "]}\n\t\t]\n\t}\n}\n",
    ["from Windows"] = '\239\187\191{\r\n    "z": 1e+21,\r\n\r\n    "a": true\r\n}\r\n',
    ["with a key twice"] = '{"hooks": {"Old": []}, "hooks": {"Stop": [{"hooks": [' .. THEIRS .. ']}]} , "a" : 1 }',
    ["that is an empty object"] = "{}\n",
  }
  for name, text in pairs(layouts) do
    it(name .. " comes back byte for byte after init and uninstall", function()
      local project = cli.project({}, { [cli.LOCAL] = text })
      assert.contains(cli.ok(project, "init"), "already")
      cli.ok(project, "check")
      cli.ok(project, "uninstall")
      assert.equal(text, project:read(cli.LOCAL))
    end)
  end

  it("gets entries in its own indentation and line endings", function()
    local text = cli.project({}, { [cli.LOCAL] = layouts["from Windows"] }):read(cli.LOCAL)
    assert.contains(text, 'true,\r\n    "hooks": {\r\n        "SessionStart": [\r\n')
    assert.is_nil(text:find "[^\r]\n")
  end)

  it("may be empty", function()
    for _, text in ipairs { "", " \n\n", "\239\187\191" } do
      cli.ok(cli.project({}, { [cli.LOCAL] = text }), "check --strict")
    end
  end)

  it("keeps its mode, and stays a link", function()
    local project = support.hooks({}, { ["~/dotfiles/local.json"] = "{}" })
    project:shell("chmod 640 ~/dotfiles/local.json && ln -s ~/dotfiles/local.json " .. cli.LOCAL)
    cli.ok(project, "init")
    assert.equal("symbolic link\n", project:shell("stat -c %F " .. cli.LOCAL).stdout)
    assert.equal("640\n", project:shell("stat -c %a ~/dotfiles/local.json").stdout)
    assert.same(WITH_STARTERS, registered(project, "~/dotfiles/local.json"))
  end)

  for text, cause in pairs {
    ['{\n  "a": 1,\n}'] = "line 3, column 1",
    ["{\n  // a comment\n}"] = "line 2",
    ["\n[]"] = "line 2: it must hold a JSON object",
    ["\255\254{\0}\0"] = "UTF-16",
    ['{\n"hooks": []}'] = "line 2: `hooks` must be",
    ['{"hooks": {\n"Stop": {}}}'] = "line 2: `hooks.Stop` must be",
  } do
    it("is left untouched with the message " .. cause, function()
      local project = testing.project { [cli.LOCAL] = text }
      local output = cli.run(project, "init")
      assert.equal(1, output.status)
      assert.contains(output.stderr, cli.LOCAL .. ": ")
      assert.contains(output.stderr, cause)
      assert.equal(text, project:read(cli.LOCAL))
    end)
  end
end)

describe("uninstall", function()
  it("keeps the scripts, the user's registration, another directory's, and a neighbour in the same group", function()
    local project = cli.project { ["Stop.lua"] = cli.QUIET }
    cli.ok(project, "init --user")
    cli.ok(project, "init --dir other")
    cli.edit(project, function(hooks) table.insert(hooks.Stop[1].hooks, { type = "command", command = "true" }) end)
    local users = project:read "~/.claude/settings.json"
    assert.contains(cli.ok(project, "uninstall"), "Took 6 registrations")
    local left = cli.entries(project, "Stop")
    assert.same({ 2, "true", "${CLAUDE_PROJECT_DIR}/other" }, { #left, left[1].command, left[2].args[2] })
    assert.equal(users, project:read "~/.claude/settings.json")
    assert.equal(cli.QUIET, project:read ".claude/luahook/Stop.lua")
    assert.contains(cli.ok(project, "uninstall"), "not registered")
  end)

  it("works once the directory is gone, and then leaves the user's alone", function()
    local project = cli.project()
    cli.ok(project, "init --user")
    project:shell "mv .claude/luahook gone"
    cli.ok(project, "uninstall")
    assert.equal("{}\n", project:read(cli.LOCAL))
    assert.same(WITH_STARTERS, registered(project, "~/.claude/settings.json"))
  end)

  it("names an entry that it leaves, and a file that it cannot read", function()
    local project = cli.project({}, { [cli.SHARED] = "{," })
    cli.edit(project, function(hooks) hooks.PreToolUse[1].matcher = "Bash" end)
    local output = cli.run(project, "uninstall")
    assert.same({ "PreToolUse" }, registered(project))
    assert.contains(output.stdout, "Left " .. cli.LOCAL)
    assert.contains(output.stderr, cli.SHARED .. ": line 1")
  end)
end)
