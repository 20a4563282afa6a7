-- init, uninstall, try and check with --client.
local cli = require "spec.cli.support"
local json = require "dkjson"
local support = require "spec.support"
local testing = require "luahook.testing"

local SETTINGS = { hawa = ".hcode/settings.json", codex = ".codex/hooks.json", gemini = ".gemini/settings.json" }

local function project(scripts)
  local app = testing.project()
  app.root = app:path "a b/it's $HOME"
  app.env.CLAUDE_PROJECT_DIR = false
  app:write("src/main.c", "")
  for path, source in pairs(scripts or {}) do
    app:write(".claude/luahook/" .. path, source)
  end
  return app:repository()
end

local function luahook(app, arguments)
  local output = app:shell('"$LUAHOOK" ' .. arguments)
  assert(output.status == 0, output.stdout .. output.stderr)
  return output.stdout
end

local function hooks_of(app, client) return json.decode(app:read(SETTINGS[client])).hooks end
local function guard_of(app, client)
  return hooks_of(app, client)[client == "gemini" and "BeforeTool" or "PreToolUse"][1].hooks[1]
end

local function names_in(hooks)
  local names = {}
  for name, groups in pairs(hooks) do
    names[#names + 1] = name .. ("+"):rep(#groups - 1)
  end
  table.sort(names)
  return table.concat(names, " ")
end

-- Starts the registered guard on a forced push, as the client would from a subfolder.
local function start_guard(app, client)
  local event = json.decode(luahook(app, "try --json --bash 'git push --force' --client " .. client)).event
  local line = ('export GEMINI_PROJECT_DIR="$PWD"; cd src; sh -c %s'):format(
    testing.quote(guard_of(app, client).command)
  )
  return app:shell(line, json.encode(event))
end

local function findings(app, client)
  local found = {}
  for index, finding in ipairs(json.decode(app:shell('"$LUAHOOK" check --json --client ' .. client).stdout).findings) do
    found[index] = ("%s %s: %s"):format(finding.level, finding.where, finding.problem)
  end
  return table.concat(found, "\n")
end

for client, file in pairs(SETTINGS) do
  describe("--client " .. client, function()
    local init = "init --client " .. client

    it("registers a command that works under any path", function()
      local app = project()
      luahook(app, init)
      assert.is_nil(guard_of(app, client).args)
      assert.contains(start_guard(app, client).stdout, "guard rule")
      assert.not_contains(findings(app, client), "error")
    end)

    it("changes nothing the second time, and uninstalls only its own", function()
      local app, own =
        project(),
        '{\n  "hooks": {\n    "SessionStart": [{ "hooks": [{ "type": "command", "command": "true" }] }]\n  }\n}\n'
      app:write(file, own)
      luahook(app, init)
      local registered = app:read(file)
      luahook(app, init)
      assert.equal(registered, app:read(file))
      luahook(app, "uninstall --client " .. client)
      assert.equal(own, app:read(file))
    end)

    it("registers for a team with no path of this machine, and keeps that form", function()
      local app = project()
      app:program("luahook", 'exec "$LUAHOOK" "$@"')
      luahook(app, init)
      luahook(app, init .. " --shared")
      local registered = app:read(file)
      assert.not_contains(registered, app.outside)
      assert.not_contains(registered, app.binary)
      assert.contains(start_guard(app, client).stdout, "guard rule")
      assert.not_contains(findings(app, client), "error")
      luahook(app, init)
      assert.equal(registered, app:read(file))
      luahook(app, "uninstall --shared --client " .. client)
      assert.not_contains(app:read(file), "luahook")
    end)

    it("refuses calls where the program is missing", function()
      local app = project()
      luahook(app, init .. " --shared")
      assert.equal(2, app:shell("PATH=/nowhere; " .. guard_of(app, client).command).status)
    end)

    it("registers for all of a user's projects", function()
      local app = project()
      luahook(app, init .. " --user")
      assert.contains(app:read("~/" .. file), app.home .. "/.claude/luahook")
      assert.is_nil(app:read(file))
    end)

    it("tries an edit in the client's own form", function()
      local app = project { ["PostToolUse/a.lua"] = support.returning "event.tool_name .. event.tool_input.new_string" }
      local tried = json.decode(luahook(app, "try PostToolUse --json --edit a --content new --client " .. client))
      assert.equal(({ hawa = "Edit", codex = "apply_patch", gemini = "replace" })[client], tried.event.tool_name)
      assert.contains(tried.answer.hookSpecificOutput.additionalContext, "Editnew")
    end)
  end)
end

describe("init", function()
  local quiet = support.handler ""
  local scripts = { ["SessionEnd.lua"] = quiet, ["PostToolUseFailure.lua"] = quiet, ["FileChanged.lua"] = quiet }

  it("registers the events that each client has, once each", function()
    local app = project(scripts)
    for client, names in pairs {
      hawa = "PostToolUse PostToolUseFailure PreToolUse SessionEnd SessionStart Stop",
      codex = "PostToolUse PreToolUse SessionEnd SessionStart Stop UserPromptSubmit",
      gemini = "AfterAgent AfterTool BeforeAgent BeforeTool SessionEnd SessionStart",
    } do
      luahook(app, "init --client " .. client)
      assert.equal(names, names_in(hooks_of(app, client)))
      assert.not_contains(findings(app, client), "error")
    end
    assert.same({ 60, 60000 }, { guard_of(app, "codex").timeout, guard_of(app, "gemini").timeout })
    assert.equal(3, hooks_of(app, "codex").SessionEnd[1].hooks[1].timeout)
  end)

  it("keeps Copilot CLI working for a team member who has no luahook", function()
    local app = project()
    luahook(app, "init --shared")
    local entry = json.decode(app:read ".claude/settings.json").hooks.PreToolUse[1].hooks[1]
    assert.equal(0, app:shell("PATH=/nowhere; " .. entry.bash).status)
  end)
end)

describe("check --client", function()
  it("lists what the directory loses", function()
    local app = project {
      ["FileChanged.lua"] = support.handler "",
      ["PreToolUse/a.lua"] = support.returning('{ ask = "Sure?", rewrite = {}, context = "Mind." }', "rewrites = true"),
      ["PreToolUse/c.lua"] = support.returning "{ allow = true }",
      ["SessionStart/b.lua"] = support.handler 'hook.setenv("A", "")\n-- sessionTitle = no\nreturn { watchPaths = {} }',
      ["async/Stop.lua"] = support.handler "",
    }
    local codex, gemini, hawa = findings(app, "codex"), findings(app, "gemini"), findings(app, "hawa")
    assert.contains(codex, "FileChanged.lua: Codex CLI has no FileChanged event")
    assert.contains(codex, "a.lua: Codex CLI cannot take `ask` on PreToolUse, so the call is refused")
    assert.contains(codex, "`rewrite` on PreToolUse, so the call is refused")
    assert.contains(codex, "c.lua: with Codex CLI, `allow` on PreToolUse approves nothing")
    assert.contains(codex, "`watchPaths` on SessionStart, so it is left out")
    assert.contains(codex, "`setenv` fails")
    assert.not_contains(codex, "sessionTitle")
    assert.not_contains(codex, "PreSkillShellCommand")
    assert.contains(gemini, "`context` on PreToolUse, so it is left out")
    assert.contains(gemini, "async/Stop.lua: Gemini CLI waits for async/ handlers")
    assert.not_contains(hawa, "a.lua")
  end)

  it("finds a reply that is built in lib/", function()
    local app = cli.project {
      ["PreToolUse.lua"] = 'return (require "rules.first")',
      ["lib/rules/first.lua"] = 'return function() require("rules.first") return { ask = "Sure?" } end',
    }
    assert.contains(cli.run(app, "check --client codex").stdout, "cannot take `ask`")
  end)

  it("misses no event for the starters that deal with a failed call", function()
    local app = testing.project()
    cli.ok(app, "init --client codex")
    assert.not_contains(cli.run(app, "check --client codex").stdout, "never runs there")
  end)

  it("says when Codex CLI does not trust the hooks", function()
    local app = project()
    assert.contains(luahook(app, "init --client codex"), "/hooks")
    assert.contains(findings(app, "codex"), "does not trust")
  end)

  it("says when Gemini CLI's settings turn the hooks off", function()
    local app = project()
    app:write(SETTINGS.gemini, '{"hooksConfig": {"enabled": false, "disabled": ["luahook"]}}')
    luahook(app, "init --client gemini")
    assert.contains(findings(app, "gemini"), "`hooksConfig.enabled` turns every hook off")
    assert.contains(findings(app, "gemini"), "`hooksConfig.disabled` turns luahook off")
  end)
end)
