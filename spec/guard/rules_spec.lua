local projects = require "spec.guard.projects"
local support = require "spec.support"
local testing = require "luahook.testing"

local TOKEN = "ghp_" .. ("a1B2c3"):rep(6)

local assert_stopped = projects.assert_stopped

local function guarded() return projects.guarded { ["src/main.c"] = "", [".git/HEAD"] = "" } end

describe("the guard", function()
  local project, clean = projects.with_work_to_lose(), projects.clean { ["src/main.c"] = "int main;" }
  local function bash(command) return project:run(testing.bash(command)) end

  for _, list in ipairs { "stopped", "roundabout" } do
    for rule, commands in pairs(require("spec.fixtures.guard." .. list)) do
      for _, command in ipairs(commands) do
        it("stops, by " .. rule .. ": " .. command, function() assert_stopped(bash(command), rule) end)
      end
    end
  end

  for _, list in ipairs { "everyday", "lookalikes" } do
    for _, command in ipairs(require("spec.fixtures.guard." .. list)) do
      it("is silent on: " .. command, function() assert.silent(clean:run(testing.bash(command))) end)
    end
  end

  it("has cases for every rule", function()
    local ids = support.evaluate(
      support.hooks(),
      [[local ids = {}
        for _, rule in ipairs(require("luahook.guard").rules()) do ids[rule.id] = rule.verdict end
        return ids]]
    )
    local stopped = require "spec.fixtures.guard.stopped"
    for id in pairs(ids) do
      assert.is_table(stopped[id], id)
    end
  end)

  it("denies what nobody wants, and asks where a person might", function()
    assert.denies(bash "rm -rf ~")
    assert.asks(bash "git reset --hard", "Commit or `git stash` changes first")
    assert.denies(bash "git reset --hard; rm -rf .", "delete-project")
  end)

  it("tells a quoted heredoc from one that runs commands", function()
    assert.silent(bash "cat <<'EOF'\ngit reset --hard\n$(git reset --hard)\nEOF")
    assert_stopped(bash "cat <<EOF\n$(git reset --hard)\nEOF", "git-discard")
  end)

  it("judges the lines before a quote that is never closed", function()
    assert_stopped(bash "git reset --hard\necho 'oops", "git-discard")
    assert.silent(bash "echo 'oops")
  end)

  it("judges a command with thousands of substitutions within its limits", function()
    assert.silent(bash("cat " .. ("$(ls a) "):rep(5000)))
    assert.silent(bash("find src " .. ("-name a -exec cat {} + "):rep(2000)))
  end)

  it("starts from the folder that the agent is in", function()
    local event = testing.bash "rm -rf *"
    event.cwd = project:path "src"
    assert_stopped(project:run(event), "delete-work")
    event.tool_input.command = "rm -rf .."
    assert.denies(project:run(event))
  end)

  it("judges a skill's inline command", function()
    local event =
      testing.event("PreSkillShellCommand", { tool_name = "Bash", tool_input = { command = "git clean -f" } })
    assert_stopped(project:run(event), "git-clean")
  end)

  describe("with files on disk", function()
    local app = guarded()
    app:write(".env", "A=1")
    app:write(".claude/settings.json", "{}")
    app:write("~/Documents/a", "")
    app:shell 'ln -s .env notes.txt && ln -s "$HOME/Documents" docs && ln -s .claude/luahook tools'

    it("follows links to secrets", function()
      assert_stopped(app:run(testing.read "notes.txt"), "secret-read")
      assert_stopped(app:run(testing.bash "cd src && head ../notes.txt"), "secret-read")
    end)

    it("follows a link for deletion only where rm would", function()
      assert.silent(app:run(testing.bash "rm -rf docs"))
      assert_stopped(app:run(testing.bash "rm -rf docs/"), "delete-outside")
      assert_stopped(app:run(testing.bash "rm -rf docs/*"), "delete-outside")
      assert_stopped(app:run(testing.bash "rm -rf docs/../Documents"), "delete-outside")
    end)

    it("expands globs", function()
      assert_stopped(app:run(testing.bash "cat .e?v"), "secret-read")
      assert_stopped(app:run(testing.bash "for f in .claude/*.json; do echo > $f; done"), "agent-settings")
      assert.silent(app:run(testing.bash "cat src/*"))
    end)

    it("asks before its own scripts change, by any name", function()
      assert.asks(app:run(testing.write "tools/PreToolUse/guard.lua"), "agent-settings")
      assert.asks(app:run(testing.bash "sed -i s/a/b/ .claude/luahook/PreToolUse/guard.lua"), "agent-settings")
      assert.silent(app:run(testing.read "tools/PreToolUse/guard.lua"))
    end)

    it("protects a scripts directory with any name, and the folder that holds it", function()
      local other = testing.project { ["ops/hooks/PreToolUse.lua"] = projects.STARTER }
      other.scripts = other:path "ops/hooks"
      assert.asks(other:run(testing.write "ops/hooks/luahook.json"), "agent-settings")
      assert.asks(other:run(testing.bash "mv ops old"), "agent-settings")
      assert.silent(other:run(testing.write "ops/deploy.sh"))
    end)
  end)

  describe("on file tools", function()
    local function edit(path, text)
      return project:run(testing.tool("Edit", { file_path = path, old_string = "a", new_string = text or "b" }))
    end

    it("stops reading secrets, but not their examples", function()
      for _, path in ipairs { ".env", "api/.env.local", "~/.ssh/id_ed25519", "~/.aws/credentials", "tls/site.key" } do
        assert_stopped(project:run(testing.read(path)), "secret-read")
      end
      for _, path in ipairs { ".env.example", "~/.ssh/id_ed25519.pub", "src/env.c", "tls/cert.pem" } do
        assert.silent(project:run(testing.read(path)))
      end
    end)

    it("stops searching them", function()
      assert_stopped(project:run(testing.tool("Grep", { pattern = ".", path = ".env" })), "secret-read")
      assert_stopped(project:run(testing.tool("Grep", { pattern = ".", glob = "**/.env*" })), "secret-read")
      assert_stopped(project:run(testing.tool("Grep", { pattern = ".", glob = "*.{js,env}" })), "secret-read")
      assert.silent(project:run(testing.tool("Grep", { pattern = ".env", glob = "*.c" })))
    end)

    it("asks before each client's settings change", function()
      for _, path in ipairs {
        ".claude/settings.local.json",
        "~/.claude/settings.json",
        ".codex/hooks.json",
        "~/.codex/config.toml",
        ".gemini/settings.json",
        ".hcode/settings.json",
        ".github/hooks/luahook.json",
      } do
        assert.asks(edit(path), "agent-settings")
      end
      assert.silent(edit ".claude/commands/review.md")
    end)

    it("stops changes inside .git", function() assert_stopped(edit ".git/config", "git-folder") end)

    it("finds credentials in what each tool writes, and does not repeat them", function()
      local notebook = testing.tool("NotebookEdit", { notebook_path = project:path "a.ipynb", new_source = TOKEN })
      local key = "-----BEGIN OPENSSH PRIVATE KEY-----\r\nb3BlbnNzaC1rZXk"
      for _, result in ipairs { edit("a.py", TOKEN), project:run(notebook), project:run(testing.write("a", key)) } do
        assert_stopped(result, "secret-write")
        assert.not_contains(result.stdout, TOKEN)
      end
      assert.silent(edit("a.py", 'FOOTER = """-----END PRIVATE KEY-----\nnext"""'))
      assert.silent(edit("a.py", 'HEADER = "-----BEGIN RSA PRIVATE KEY-----"; TOKEN = "ghp_' .. ("x"):rep(36)))
    end)

    it("finds one at the end of a large file", function()
      local filler = ("int task_id = 0;\n"):rep(20000)
      assert.silent(project:run(testing.write("a.c", filler)))
      assert_stopped(project:run(testing.write("a.c", filler .. TOKEN)), "secret-write")
    end)
  end)

  it("judges a call both before and after a rewrite", function()
    local function rewriting_to(command)
      local reply = ("{ rewrite = { command = %q } }"):format(command)
      return projects.guarded { [".claude/luahook/PreToolUse/z.lua"] = support.returning(reply, "rewrites = true") }
    end
    assert.denies(rewriting_to("rm -rf ~"):run(testing.bash "ls"))
    assert.denies(rewriting_to("./wrapped"):run(testing.bash "rm -rf ~"))
  end)
end)
