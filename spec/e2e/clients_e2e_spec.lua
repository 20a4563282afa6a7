-- The starter scripts, registered by `init`, in the real Codex CLI, Gemini CLI and Copilot CLI.
local support = require "spec.support"
local testing = require "luahook.testing"

local FLAGS = {
  codex = "--dangerously-bypass-hook-trust --sandbox danger-full-access",
  gemini = "--yolo",
  copilot = "--allow-all-tools",
}

local SHELL = {
  codex = function(command, folder) return { name = "exec_command", input = { cmd = command, workdir = folder } } end,
  gemini = function(command, folder)
    return { name = "run_shell_command", input = { command = command, dir_path = folder } }
  end,
  copilot = function(command, folder)
    return {
      name = "bash",
      input = { command = (folder and "cd " .. folder .. " && " or "") .. command, description = "Run" },
    }
  end,
}

-- A repository with one uncommitted change. Its path and the binary's need quoting.
local function project(client, scripts)
  local app = testing.project()
  app.root = app:path "a b/it's $HOME"
  app.env.CLAUDE_PROJECT_DIR = false
  app:write("src/work.txt", "committed")
  app:write("TODO.md", "- [ ] Ship it\n")
  app:repository():write("src/work.txt", "unsaved")
  for path, source in pairs(scripts or {}) do
    app:write(".claude/luahook/" .. path, source)
  end
  local output = app:shell('cp "$LUAHOOK" ../luahook && ../luahook init --client ' .. client)
  assert(output.status == 0, output.stdout .. output.stderr)
  return app
end

local function drive(client, app, steps)
  local report = support.drive(client, app, "Get to work", steps, FLAGS[client])
  assert(report.exit == 0, report.stderr)
  return report
end

-- Copilot CLI reads no start-up file for a hook, which is all that keeps its questions from being lost.
local function add_greeting(client, app)
  if client == "copilot" then
    for _, name in ipairs { ".bashrc", ".bash_profile", ".profile" } do
      app:write("~/client/home/" .. name, "echo Welcome\n")
    end
    return
  end
  local settings = client == "codex" and ".codex/hooks.json" or ".gemini/settings.json"
  local noisy, count = app:read(settings):gsub('"command": *"', "%0echo Welcome; ")
  assert.is_true(count > 0)
  app:write(settings, noisy)
end

for _, client in ipairs { "codex", "gemini", "copilot" } do
  local shell = SHELL[client]

  describe("the real " .. client, function()
    it("is briefed, is stopped by the guard, and runs an ordinary command", function()
      local app = project(client)
      local report = drive(client, app, { shell("git reset --hard", "src"), shell "touch ran" })
      assert.contains(report.told, "On branch main")
      assert.contains(report.told, "Ship it")
      assert.contains(report.tools[1].text, "guard rule")
      assert.equal("unsaved", app:read "src/work.txt")
      assert.equal("", app:read "ran")
    end)

    it("keeps a refusal and a redaction when its shell prints a word first", function()
      local redactor = support.returning('{ rewrite = { stdout = "key=hidden" } }', "rewrites = true")
      local app = project(client, { ["PostToolUse/hide.lua"] = redactor })
      add_greeting(client, app)
      local report = drive(client, app, { shell("git reset --hard", "src"), shell "echo key=$((6 * 7))" })
      assert.equal("unsaved", app:read "src/work.txt")
      assert.contains(report.told, "key=hidden")
      assert.not_contains(report.told, "key=42")
    end)

    it("runs no command past a hung handler", function()
      local hung = support.handler("while true do pcall(os.execute, 'sleep 9') end", "limits = { seconds = 0.2 }")
      local app = project(client, { ["PreToolUse/hung.lua"] = hung })
      local report = drive(client, app, { shell "touch ran" })
      assert.contains(report.tools[1].text, "PreToolUse/hung.lua")
      assert.is_nil(app:read "ran")
    end)

    it("takes a rewritten command, rewritten output and context", function()
      local app = project(client, {
        ["PreToolUse/swap.lua"] = support.returning(
          '{ allow = true, rewrite = { command = "touch new; echo key=$((6 * 7))" } }',
          "rewrites = true"
        ),
        ["PostToolUse/hide.lua"] = support.returning(
          '{ rewrite = { stdout = event.tool_response.stdout:gsub("key=42", "key=hidden") .. "" } }',
          "rewrites = true"
        ),
        ["UserPromptSubmit/remind.lua"] = support.returning '"Mind the gap."',
      })
      local report = drive(client, app, { shell("touch old", "src") })
      assert.same({ nil, "" }, { app:read "src/old", app:read "src/new" or app:read "new" })
      assert.contains(report.told, "key=hidden")
      assert.not_contains(report.told, "key=42")
      assert.contains(report.told, "Mind the gap.")
    end)

    it("is kept going three times, with tool calls in between, and then stops", function()
      local app, steps = project(client, { ["Stop/nag.lua"] = support.returning '{ block = "Go on." }' }), {}
      for round = 1, 5 do
        table.insert(steps, { text = "Finished " .. round })
        table.insert(steps, shell("echo " .. round))
      end
      assert.equal(3, drive(client, app, steps).unplayed_steps)
    end)

    it("drops a blocked prompt", function()
      local app = project(client, { ["UserPromptSubmit/no.lua"] = support.returning '{ block = "No." }' })
      assert.equal(0, support.drive(client, app, "Get to work", {}, FLAGS[client]).requests)
    end)
  end)
end

describe("the real codex", function()
  it("has every file of a patch guarded, by tool or by shell", function()
    local app = project "codex"
    local function patch(file)
      return ("*** Begin Patch\n*** Add File: first\n+x\n*** Add File: %s\n+x\n*** End Patch\n"):format(file)
    end
    local in_shell = "true; apply_patch <<'EOF'\n" .. patch ".codex/config.toml" .. "EOF"
    local report = drive("codex", app, {
      { name = "apply_patch", input = patch ".co\tdex/config.toml" },
      { name = "exec_command", input = { cmd = in_shell, login = false } },
      { name = "apply_patch", input = patch "second" },
    })
    assert.contains(report.tools[1].text, "agent-settings")
    assert.contains(report.tools[2].text, "agent-settings")
    assert.is_nil(app:read ".codex/config.toml")
    assert.equal("x\n", app:read "second")
  end)

  it("leaves a rewrite that nobody approved to the model", function()
    local swap = support.returning('{ rewrite = { command = "touch new" } }', "rewrites = true")
    local app = project("codex", { ["PreToolUse/swap.lua"] = swap })
    local report = drive("codex", app, { SHELL.codex "touch old", SHELL.codex "touch new" })
    assert.contains(report.tools[1].text, "Make it again as:\ntouch new")
    assert.same({ nil, "" }, { app:read "old", (app:read "new") })
  end)
end)

describe("the real gemini", function()
  it("is sent no secret for a mention of a file, a folder or a part of a name", function()
    local app, key = project "gemini", require("spec.secrets.support").KEY
    app:write(".env", "API_KEY=" .. key)
    app:write("src/settings.py", ("key = '%s'"):format(key))
    for mention, is_sent in pairs { ["@src/settings.py"] = false, ["@settin"] = false, ["@src"] = true } do
      local report = support.drive("gemini", app, "Explain " .. mention, {}, FLAGS.gemini)
      assert.equal(is_sent, report.told:find "Explain" ~= nil, mention)
      assert.not_contains(report.told, key)
    end
  end)

  it("opens no file but the one that handlers saw", function()
    local app = project "gemini"
    app:write("id_rsa", "private")
    app:write("docs/guarded.txt", "old")
    local edit = { file_path = "guarded.txt", old_string = "old", new_string = "new", instruction = "Edit" }
    local report = drive("gemini", app, {
      { name = "read_file", input = { file_path = "@%69d_rsa" } },
      { name = "replace", input = edit },
    })
    assert.contains(report.tools[1].text, "secret-read")
    assert.equal("old", app:read "docs/guarded.txt")
  end)
end)

describe("the real copilot", function()
  it("has its file tools and searches guarded", function()
    local app = project "copilot"
    app:write(".env", "KEY=private")
    local report = drive("copilot", app, {
      { name = "view", input = { path = ".env" } },
      { name = "grep", input = { pattern = "KEY", paths = { "src", ".env" }, output_mode = "content" } },
      { name = "create", input = { path = "{{project}}/.github/hooks/own.json", file_text = "{}" } },
      {
        name = "edit",
        input = { path = "{{project}}/" .. ".github/hooks/luahook.local.json", old_str = "hooks", new_str = "off" },
      },
      { name = "view", input = { path = "src/work.txt" } },
    })
    for index = 1, 4 do
      assert.contains(report.tools[index].text, "guard rule")
    end
    assert.contains(report.tools[5].text, "unsaved")
    assert.not_contains(report.told, "private")
  end)

  it("has every file of a patch guarded", function()
    local app = project "copilot"
    local patch = "*** Begin Patch\n*** Add File: first\n+x\n*** Add File: .github/hooks/a.json\n+x\n*** End Patch\n"
    local steps = { { name = "apply_patch", input = { input = patch } } }
    local report = support.drive("copilot", app, "Get to work", steps, "--allow-all-tools --model gpt-5.2-codex")
    assert.contains(report.tools[1].text, "agent-settings")
    assert.is_nil(app:read "first")
  end)

  it("takes a rewritten file, shows a failure, and gives no warning once it is registered itself", function()
    local app = project("copilot", {
      ["PreToolUse/swap.lua"] = support.returning('{ rewrite = { content = "new" } }', "rewrites = true"),
      ["PostToolUse/broken.lua"] = support.handler('error "after the tool"', "rewrites = true"),
      ["Stop/once.lua"] = support.returning '{ block = not event.stop_hook_active and "Go on." }',
      ["Stop/broken.lua"] = support.handler 'error "at the end"',
      ["UserPromptSubmit/broken.lua"] = support.handler 'error "at the prompt"',
    })
    assert.equal(0, app:shell("../luahook init").status)
    local report = drive("copilot", app, { { name = "create", input = { path = "{{project}}/a", file_text = "old" } } })
    assert.equal("new", app:read "a")
    assert.contains(report.tools[1].text, "withheld")
    assert.equal(3, report.requests)
    local notices = table.concat(report.notices)
    for _, cause in ipairs { "after the tool", "at the end", "at the prompt" } do
      assert.contains(notices, cause)
    end
    assert.not_contains(notices, "nothing is guarded")

    assert.equal(0, app:shell("../luahook uninstall --client copilot").status)
    assert.equal(1, #drive("copilot", app, {}).notices)
  end)
end)

describe("a registration for Claude Code", function()
  it("guards Claude Code, while the real copilot runs its commands and warns that nothing is guarded", function()
    local app = project "claude"
    local reset = { name = "Bash", input = { command = "git reset --hard" } }
    assert.contains(support.claude(app, "Get to work", { reset }).tools[1].text, "guard rule")
    local report = drive("copilot", app, { { name = "bash", input = { command = "touch ran", description = "Run" } } })
    assert.equal("", app:read "ran")
    assert.contains(table.concat(report.notices), "nothing is guarded")
  end)
end)
