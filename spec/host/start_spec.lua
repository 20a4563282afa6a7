local cli = require "spec.cli.support"
local session = require "spec.support.session"
local support = require "spec.support"
local testing = require "luahook.testing"

local STRANGER = support.returning '{ context = "stranger" }'

local function initialised()
  local project = testing.project({ ["src/deep/a.c"] = "", [".env"] = "KEY=1" }):repository()
  cli.ok(project, "init")
  project:write(".claude/luahook/UserPromptSubmit.lua", support.returning "{ context = hook.project }")
  return project
end

local function project_seen(project, start) return session.send(project, start, testing.prompt "hello").context end

local function assert_guarded(project, start)
  assert.contains(session.send(project, start, testing.bash "cat .env").reason, "secret-read")
  assert.equal("", session.send(project, start, testing.bash "ls").stdout)
end

describe("a registration in the local settings", function()
  it("guards a session in a subfolder, whose project is the one that owns the scripts", function()
    local project = initialised()
    assert_guarded(project, "src/deep")
    assert.equal(project.root, project_seen(project, "src/deep"))
  end)

  it("guards a session in a worktree or a subfolder of one, whose project is the worktree", function()
    local project = initialised()
    project:git "worktree add -q .claude/worktrees/inner"
    for _, worktree in ipairs { session.worktree(project), project:path ".claude/worktrees/inner" } do
      for _, start in ipairs { worktree, worktree .. "/src" } do
        assert_guarded(project, start)
        assert.equal(worktree, project_seen(project, start))
      end
    end
  end)

  it("holds after the project is renamed", function()
    local project = initialised()
    session.rename(project)
    assert_guarded(project, ".")
    assert_guarded(project, "src")
  end)

  it("starts `path` globs at the project, and finds async/ and a directory of another name", function()
    local project = testing.project({ ["src/a.c"] = "" }):repository()
    project:write("hooks/PreToolUse.lua", support.returning('{ deny = "source" }', 'path = "src/*.c"'))
    project:write("hooks/async/Stop.lua", support.handler 'hook.fs.write("stopped", "")')
    cli.ok(project, "init --dir hooks --no-starters")
    assert.equal("source", session.send(project, "src", testing.write("src/a.c", "")).reason)
    session.all(project, "src", { hook_event_name = "Stop" })
    assert.equal("", project:read "stopped")
  end)

  it("still tells of an event that is not registered", function()
    local project = initialised()
    project:write(".claude/luahook/SessionEnd.lua", cli.QUIET)
    local start = { hook_event_name = "SessionStart", source = "startup" }
    assert.contains(session.send(project, session.worktree(project), start).message, "SessionEnd has handlers")
  end)

  it("never runs the scripts that a subfolder or a worktree's branch brings", function()
    local project = initialised()
    local worktree = session.worktree(project)
    project:write("src/.claude/luahook/UserPromptSubmit.lua", STRANGER)
    project:write(worktree .. "/.claude/luahook/UserPromptSubmit.lua", STRANGER)
    assert.equal(project.root, project_seen(project, "src"))
    assert.equal(worktree, project_seen(project, worktree))
    project:write(worktree .. "/" .. cli.LOCAL, project:read(cli.LOCAL))
    assert.equal(worktree, project_seen(project, worktree))
  end)

  it("leaves a subfolder that has a registration of its own to its own scripts", function()
    local project = initialised()
    project:write("src/.claude/luahook/UserPromptSubmit.lua", support.returning '{ context = "own" }')
    project:write("src/" .. cli.LOCAL, project:read(cli.LOCAL))
    assert.equal("own", project_seen(project, "src"))
  end)
end)

describe("a committed registration", function()
  it("runs a worktree's scripts, or the main checkout's where the worktree has none", function()
    local project = initialised()
    project:shell "mv .claude/settings.local.json .claude/settings.json"
    project:git "add .claude/settings.json && git commit -q -m Register"
    local worktree = session.worktree(project)
    assert_guarded(project, worktree)
    project:write(worktree .. "/.claude/luahook/UserPromptSubmit.lua", support.returning '{ context = "branch" }')
    assert.equal("branch", project_seen(project, worktree))
  end)
end)
