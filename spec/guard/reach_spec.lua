-- The guard judges a call whichever tool makes it, and a file wherever it has been put.
local support = require "spec.support"
local testing = require "luahook.testing"

local function guarded(files)
  return support.hooks({ ["PreToolUse/guard.lua"] = support.read "scripts/PreToolUse/guard.lua" }, files)
end

describe("the guard, on other tools", function()
  local project = guarded()
  local function call(tool, input) return project:run(testing.tool(tool, input)) end

  it("judges Monitor's command", function()
    assert.asks(call("Monitor", { command = "cat .env" }), "secret-read")
    assert.silent(call("Monitor", { command = "tail -f log" }))
    assert.silent(call("Monitor", { ws = { url = "wss://example.invalid" } }))
  end)

  it("asks about PowerShell", function() assert.asks(call("PowerShell", { command = "ls" }), "unparsed-text") end)

  for _, command in ipairs {
    'powershell -Command "Remove-Item x"',
    "PowerShell.exe -NoProfile Remove-Item x",
    "pwsh -c ./a.ps1",
    "sudo pwsh -EncodedCommand AAAA",
    "echo ls | pwsh",
    "cmd /c del x",
    "/mnt/c/Windows/System32/cmd.exe //C del x",
  } do
    it("asks about " .. command, function() assert.asks(call("Bash", { command = command }), "unparsed-text") end)
  end

  for _, command in ipairs { "pwsh --version", "pwsh -ExecutionPolicy Bypass -File a.ps1 -c", "ls cmd" } do
    it("is silent on " .. command, function() assert.silent(call("Bash", { command = command })) end)
  end

  it("asks before a worktree's changes are discarded", function()
    assert.asks(call("ExitWorktree", { action = "remove", discard_changes = true }), "git-discard")
    assert.silent(call("ExitWorktree", { action = "remove", discard_changes = false }))
  end)

  it("judges the files that a tool uploads or saves", function()
    assert.asks(call("Artifact", { file_path = ".env" }), "secret-read")
    assert.asks(call("Artifact", { action = "upload_asset", file_paths = { "a.png", ".env" } }), "secret-read")
    assert.asks(call("Artifact", { action = "read_asset", out_dir = ".claude/hooks" }), "agent-settings")
    assert.asks(call("Projects", { method = "project_write", local_path = ".env" }), "secret-read")
    assert.silent(call("Artifact", { file_path = "page.html" }))
  end)

  it("sees a write through a descriptor's path", function()
    assert.asks(call("Bash", { command = "echo x 3<.claude/settings.json >/dev/fd/3" }), "agent-settings")
    assert.silent(call("Bash", { command = "cat <.claude/settings.json >/dev/stderr" }))
  end)

  for _, line in ipairs { 's="$s item"', 'export s="$s item"', 's=("${s[@]}" item)' } do
    it("reads thousands of lines of " .. line, function()
      local lines = "s=\n" .. (line .. "\n"):rep(5000)
      assert.silent(call("Bash", { command = lines }))
      assert.asks(call("Bash", { command = lines .. "cat .env" }), "secret-read")
      assert.asks(call("Bash", { command = lines .. 'eval "$s"' }), "unseen-text")
    end)
  end
end)

describe("the guard, on files that were moved", function()
  for variable, file in pairs { CLAUDE_CONFIG_DIR = "settings.json", CODEX_HOME = "config.toml" } do
    it("follows $" .. variable, function()
      local project = guarded()
      project.env[variable] = project:path "~/agent"
      assert.asks(project:run(testing.write("~/agent/" .. file)), "agent-settings")
      assert.asks(project:run(testing.bash("echo x > ~/agent/" .. file)), "agent-settings")
      for _, command in ipairs { 'echo x >> "$%s/%s"', 'cd "${%s:-$HOME/.agent}" && sed -i s/a/b/ %s' } do
        assert.asks(project:run(testing.bash(command:format(variable, file))), "agent-settings")
      end
      assert.silent(project:run(testing.bash(('echo x >> "$%s/notes.md"'):format(variable))))
      assert.silent(project:run(testing.bash('echo x >> "$OUT/' .. file .. '"')))
      assert.silent(project:run(testing.write "~/agent/plans/a.md"))
    end)
  end

  it("follows a linked folder, and a linked settings file", function()
    local project = guarded { ["~/dotfiles/claude/settings.json"] = "", ["~/.codex/x"] = "", ["local.json"] = "" }
    project:shell "ln -s dotfiles/claude ~/.claude && ln -s ../dotfiles/codex.toml ~/.codex/config.toml"
    project:shell "ln -s ../local.json .claude/settings.local.json"
    for _, file in ipairs { "~/dotfiles/claude/settings.json", "~/dotfiles/codex.toml", "local.json" } do
      assert.asks(project:run(testing.write(file)), "agent-settings")
    end
    assert.asks(project:run(testing.bash "mv ~/dotfiles ~/old"), "agent-settings")
    assert.silent(project:run(testing.write "~/dotfiles/claude/notes.md"))
  end)

  it("follows a linked ~/.ssh, and Codex's credentials", function()
    local project = guarded { ["keys/work"] = "" }
    project:shell 'ln -s "$PWD/keys" ~/.ssh'
    project.env.CODEX_HOME = project:path "~/agent"
    assert.asks(project:run(testing.read "keys/work"), "secret-read")
    assert.asks(project:run(testing.bash "cat ~/agent/auth.json"), "secret-read")
    assert.silent(project:run(testing.read "keys/work.pub"))
  end)

  it("keeps the binary that runs it", function()
    local project = guarded()
    project:shell 'ln -s "$LUAHOOK" ~/luahook'
    assert.asks(project:run(testing.bash("rm " .. testing.quote(project.binary))), "agent-settings")
    assert.asks(project:run(testing.bash "rm ~/luahook"), "agent-settings")
  end)
end)

describe("the guard, in a folder whose name looks like a glob", function()
  for _, name in ipairs { "[work] app", "[work]", "a{b,c}", "what?", "a\\b" } do
    it("is the same in " .. name, function()
      local project = guarded { [name .. "/.env"] = "", [name .. "/.git/HEAD"] = "", [name .. "/[id]/a.o"] = "" }
      project.env.CLAUDE_PROJECT_DIR = project:path(name)
      local function bash(command)
        local event = testing.bash(command)
        event.cwd = project:path(name)
        return project:run(event)
      end
      assert.asks(bash "cat .en*", "secret-read")
      assert.asks(bash 'cat "$PWD"/.e?v', "secret-read")
      assert.denies(bash "rm -rf .g*", "delete-project")
      assert.silent(bash "rm -rf '[id]'/*")
    end)
  end
end)
