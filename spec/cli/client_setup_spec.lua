-- How init and check fit what is installed and set up on this machine.
local cli = require "spec.cli.support"
local json = require "dkjson"
local support = require "spec.support"
local testing = require "luahook.testing"

local function findings(project, flags)
  local lines = {}
  for index, finding in ipairs(cli.json(project, "check " .. (flags or "")).findings) do
    lines[index] = ("%s %s: %s; %s"):format(finding.level, finding.where, finding.problem, finding.fix)
  end
  return table.concat(lines, "\n")
end

describe("an older Claude Code", function()
  local project

  local function install(version)
    project:program("claude", ("echo '%s (Claude Code)'"):format(version))
    project.env.AI_AGENT = ("claude-code_%s_harness"):format(version:gsub("%.", "-"))
  end

  local function count(event, path) return #cli.entries(project, event, path) end

  before_each(function() project = support.hooks { ["PreToolUse.lua"] = cli.QUIET } end)

  it("gets only the events that it knows, and is told once it knows more", function()
    install "2.1.331"
    assert.contains(cli.ok(project, "init --no-starters"), "2.1.331 has no PreSkillShellCommand")
    assert.same({ 1, 0 }, { count "PreToolUse", count "PreSkillShellCommand" })
    assert.equal("", findings(project))
    assert.silent(project:run(testing.start()))
    install "2.1.332"
    assert.tells_user(project:run(testing.start()), "your guards are not registered for it; run `luahook init`")
    assert.contains(findings(project), "PreSkillShellCommand has handlers, but is not registered")
    cli.ok(project, "init")
    assert.equal(1, count "PreSkillShellCommand")
    assert.silent(project:run(testing.start()))
  end)

  it("loses an entry that it complains of, unless that is the team's", function()
    cli.ok(project, "init --no-starters")
    install "2.1.300"
    assert.contains(findings(project), "complains at each start; run `luahook init`")
    cli.ok(project, "init")
    assert.equal(0, count "PreSkillShellCommand")
    install "2.2.0"
    cli.ok(project, "init --shared")
    install "2.1.300"
    cli.ok(project, "init")
    assert.equal(1, count("PreSkillShellCommand", cli.SHARED))
  end)

  it("has check name a handler that it never runs", function()
    project:write(project.scripts .. "/Interrupt.lua", cli.QUIET)
    install "2.1.334"
    cli.ok(project, "init --no-starters")
    assert.contains(findings(project), "Interrupt needs Claude Code 2.1.335")
    assert.silent(project:run(testing.start()))
  end)

  it("fails check below the oldest version, which the README states", function()
    install "2.1.99"
    cli.ok(project, "init --no-starters")
    local oldest = findings(project):match "^error Claude Code 2.1.99: luahook needs version (%S+)"
    assert.contains(support.read "README.md", ("Claude Code must be %s or later"):format(assert(oldest)))
    install(oldest)
    assert.contains(findings(project), "calls go through if luahook is missing")
    cli.ok(project, "check")
  end)

  it("is taken to be new where it does not say its version", function()
    project:program("claude", "echo 1.0.0; exit 1")
    cli.ok(project, "init")
    assert.equal(1, count "PreSkillShellCommand")
  end)
end)

describe("managed settings", function()
  for key, value in pairs {
    allowManagedHooksOnly = true,
    disableAllHooks = true,
    strictPluginOnlyCustomization = { "hooks" },
  } do
    it("with " .. key .. " are an error", function()
      local project = cli.project({}, { ["~/.claude/remote-settings.json"] = json.encode { [key] = value } })
      assert.contains(findings(project), ("error ~/.claude/remote-settings.json: `%s`"):format(key))
    end)
  end

  it("are read from /etc, where the last file decides #mounts", function()
    local project = cli.project({}, { ["~/etc/claude-code/managed-settings.json"] = '{"allowManagedHooksOnly": true}' })
    local function with_own_etc(command)
      return project:shell(("unshare -rm sh -c 'mount --bind ~/etc /etc && %s'"):format(command))
    end
    assert.contains(with_own_etc('"$LUAHOOK" check').stdout, "error: /etc/claude-code/managed-settings.json")
    project:write("~/etc/claude-code/managed-settings.d/a.json", '{"allowManagedHooksOnly": false}')
    assert.contains(with_own_etc('"$LUAHOOK" check').stdout, "all is well")
  end)
end)

describe("a teammate", function()
  for client, path in pairs { claude = cli.SHARED, codex = ".codex/hooks.json", gemini = ".gemini/settings.json" } do
    it("without luahook is told by " .. client .. " what to install", function()
      local project = testing.project():repository()
      cli.ok(project, "init --shared --client " .. client)
      cli.ok(project, "init --shared --dir other --client " .. client)
      cli.ok(project, "uninstall --dir other --client " .. client)
      local entries = cli.entries(project, "SessionStart", path)
      assert.equal(2, #entries)
      local notice = entries[2].command
      assert.tells_user(support.result(project:shell("PATH=/nowhere; " .. notice)), "Install luahook")
      project:program("luahook", "")
      assert.same({ status = 0, stdout = "", stderr = "" }, project:shell(notice))
      cli.ok(project, "uninstall --client " .. client)
      assert.equal("{}\n", project:read(path))
    end)
  end

  it("with an older luahook is told the version that luahook.json requires", function()
    local function run(config) return support.hooks({ ["luahook.json"] = config }):run(testing.bash "ls") end
    local version = cli.ok(testing.project(), "--version"):match "[%d.]+"
    assert.silent(run(json.encode { requires = version }))
    assert.silent(run '{"requires": "0.0.10"}')
    local result = run '{"a_newer_key": 1, "requires": "10.2"}'
    assert.equal("ask", result.decision)
    assert.contains(result.reason, ("requires luahook 10.2, and this is %s; upgrade"):format(version))
    assert.contains(run('{"requires": "^1"}').reason, "`requires` is not a version")
  end)
end)

describe("check --client codex", function()
  local HOOKS, CONFIG = ".codex/hooks.json", "~/.codex/config.toml"
  local DEFINITION = '{"event_name":"%s","hooks":[{"async":false,"command":%s,"timeout":%d,"type":"command"}]}'
  local project

  local function trust()
    local tables = {}
    for event, groups in pairs(cli.settings(project, HOOKS).hooks) do
      local name, entry = event:gsub("(%l)(%u)", "%1_%2"):lower(), groups[1].hooks[1]
      local hash = project:shell("sha256sum", DEFINITION:format(name, json.encode(entry.command), entry.timeout)).stdout
      local key = ("%s:%s:0:0"):format(project:path(HOOKS), name)
      tables[#tables + 1] = ('[hooks.state."%s"]\ntrusted_hash = "sha256:%s"\n'):format(key, hash:match "%x+")
    end
    project:write(CONFIG, table.concat(tables))
  end

  local function found() return findings(project, "--client codex") end

  before_each(function()
    project = testing.project()
    cli.ok(project, "init --no-starters --client codex")
    trust()
  end)

  it("finds a hook that has changed or is new since the user trusted them", function()
    assert.equal("", found())
    project:write(".claude/luahook/Stop.lua", support.handler("", "limits = { seconds = 100 }"))
    project:write(".claude/luahook/PostCompact.lua", cli.QUIET)
    cli.ok(project, "init --client codex")
    assert.matches("error %S+ the Stop hook has changed", found())
    assert.matches("error %S+ Codex CLI does not trust the PostCompact hook", found())
    trust()
    assert.equal("", found())
  end)

  it("finds a hook that is switched off, and a project that is not trusted", function()
    local config = project:read(CONFIG):gsub(':stop:0:0"]\n', "%0enabled = false\n")
    project:write(CONFIG, ("%s[projects.'%s']\ntrust_level = 'untrusted'"):format(config, project.root))
    assert.contains(found(), "the Stop hook is switched off")
    assert.contains(found(), "does not trust this project")
  end)

  it("finds hooks turned off, however that is spelt", function()
    for text, is_off in pairs {
      ["[features]\nhooks = false"] = true,
      ["\239\187\191# Mine\r\nfeatures.hooks=false # for now\r\n"] = true,
      ['a = [1, "]", [2], { b = 3 },\n]\nfeatures = { x = true, "codex_hooks" = false }'] = true,
      ['note = "a \\" b"\nempty = ""\n[[list]]\n[ features ]\nhooks = false'] = true,
      ['note = """\n[features]\nhooks = false\n"""'] = false,
      ["[features]\n# hooks = false\n[other]\nhooks = false"] = false,
    } do
      project:write(".codex/config.toml", text)
      assert.equal(is_off, found():find "^error .* turns every hook off" ~= nil, text)
    end
  end)
end)

describe("Gemini CLI's settings", function()
  it("may have comments, which init and uninstall keep", function()
    local path, text = ".gemini/settings.json", '// Mine\n{\n  /* "a": { */\n  "url": "https://a/*b" // c\n}\n'
    local project = testing.project { [path] = text }
    cli.ok(project, "init --no-starters --client gemini")
    assert.equal("", findings(project, "--client gemini"))
    cli.ok(project, "uninstall --client gemini")
    assert.equal(text, project:read(path))
    cli.ok(project, "init --client gemini")
    project:write(path, (project:read(path):gsub('"BeforeTool"', "// Guards\n%0")))
    cli.ok(project, "uninstall --client gemini")
    assert.contains(project:read(path), "// Guards\n")
    cli.ok(project, "init --client gemini")
  end)
end)

describe("check", function()
  it("knows luahook inside a login shell", function()
    for _, directory in ipairs { '"$CLAUDE_PROJECT_DIR"/.claude/luahook', '"${CLAUDE_PROJECT_DIR}/.claude/luahook"' } do
      local project = cli.project { ["Stop.lua"] = cli.QUIET }
      local command = ("bash -lc '%s run %s --event Stop'"):format(project.binary, directory)
      cli.edit(project, function(hooks) hooks.Stop[1].hooks[1] = { type = "command", command = command } end)
      assert.not_contains(findings(project), "error")
      cli.ok(project, "init")
      assert.same({ { type = "command", command = command } }, cli.entries(project, "Stop"))
    end
  end)

  it("suggests no event for a word of its own", function()
    local text = findings(cli.project({}, { [cli.SHARED] = '{"hooks": {"preCommand": []}}' }))
    assert.contains(text, "`preCommand` is not an event")
    assert.not_contains(text, "PreCompact")
  end)
end)

describe("init inside a .claude folder", function()
  it("works on the project that holds it", function()
    local project = testing.project { [".claude/agents/a.md"] = "" }
    project:shell 'cd .claude/agents && "$LUAHOOK" init'
    assert.equal(1, #cli.entries(project, "Stop"))
  end)

  it("asks for --user in the user's own, and writes nothing", function()
    local project = testing.project { ["~/.claude/agents/a.md"] = "" }
    for _, setup in ipairs { "cd ~/.claude", "cd ~/.claude/agents", "cd ~/.claude && git init -q" } do
      assert.contains(project:shell(setup .. ' && "$LUAHOOK" init').stderr, "add --user")
      assert.equal("", project:shell("find ~ -name luahook").stdout)
    end
  end)
end)
