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

  it("is read in the same way by the host and by `check`, however the user has spelt it", function()
    local project = initialised()
    project:write(".claude/luahook/SessionEnd.lua", cli.QUIET)
    for command, is_ours in pairs {
      ['cd "$CLAUDE_PROJECT_DIR/.claude" && luahook run luahook'] = true,
      ['luahook run --event SessionEnd "$(git rev-parse --show-toplevel)"/.claude/luahook'] = true,
      ["bash -c 'exec luahook run \"$CLAUDE_PROJECT_DIR\"/.claude/luahook'"] = true,
      ["luahook run /elsewhere/.claude/luahook"] = false,
      ["npm run luahook"] = false,
    } do
      cli.edit(
        project,
        function(hooks) hooks.SessionEnd = { { hooks = { { type = "command", command = command } } } } end
      )
      local told = session.send(project, ".", { hook_event_name = "SessionStart", source = "startup" }).message
      assert.equal(is_ours, told == nil, command)
      assert.equal(is_ours, not cli.run(project, "check").stdout:find "SessionEnd has handlers", command)
    end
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

describe("`init --shared`", function()
  it("guards a subfolder too, runs once at the top, and keeps its copy in step", function()
    local project = testing.project({ ["src/a.c"] = "", [".env"] = "KEY=1" }):repository()
    project:program("luahook", ('exec %s "$@"'):format(testing.quote(project.binary)))
    cli.ok(project, "init --shared")
    assert_guarded(project, ".")
    assert_guarded(project, "src")
    cli.ok(project, "new SessionEnd goodbye")
    assert.same(cli.settings(project, cli.SHARED), cli.settings(project))
    assert.same({}, cli.json(project, "check").findings)
    assert.is_nil(project:git("status --porcelain -uall"):find("settings.local", 1, true))
  end)
end)

describe("the user's directory beside the project's", function()
  local function briefings(project, start)
    local count = 0
    for _, result in ipairs(session.all(project, start, { hook_event_name = "SessionStart", source = "startup" })) do
      if result.context then count = count + 1 end
    end
    return count
  end

  it("gives one briefing, whichever of them has one in force", function()
    local project = initialised()
    cli.ok(project, "init --user")
    assert.same({ 1, 1 }, { briefings(project, "."), briefings(project, "src") })
    project:write(".claude/luahook/luahook.json", '{"disabled": ["briefing"]}')
    assert.equal(1, briefings(project, "."))
    project:shell "rm .claude/luahook/luahook.json"
    cli.ok(project, "uninstall")
    assert.same({ 1, 1 }, { briefings(project, "."), briefings(project, "src") })
  end)

  it("has each reason name its directory, which a lone one does not", function()
    local project = initialised()
    assert.is_nil(session.send(project, ".", testing.bash "cat .env").reason:find(".claude/luahook)", 1, true))
    cli.ok(project, "init --user")
    local results = session.all(project, ".", testing.bash "cat .env")
    assert.contains(results[1].reason, "(in " .. project:path ".claude/luahook" .. ")")
    assert.contains(results[2].reason, "(in " .. project:path "~/.claude/luahook" .. ")")
  end)

  it("is tried and checked too", function()
    local project = initialised()
    cli.ok(project, "init --user")
    project:write(".claude/luahook/luahook.json", '{"disabled": ["guard"]}')
    local tried = cli.json(project, "try --bash 'cat .env'")
    assert.same({ "ask", project:path "~/.claude/luahook" }, { tried.verdict, tried.user.directory })
    assert.contains(cli.ok(project, "try --bash 'cat .env'"), "PreToolUse in ~/.claude/luahook")
    project:write("~/.claude/luahook/Stop.lua", "return (")
    local check = cli.run(project, "check")
    assert.equal(1, check.status)
    assert.matches("~/.claude/luahook: %d+ handlers; 1 error", check.stdout)
  end)
end)

describe("`check` and `try`", function()
  local function run_in(project, folder, arguments)
    return project:shell(('cd %s && "$LUAHOOK" %s'):format(testing.quote(folder), arguments))
  end

  local function assert_not_in_force(output, remedy)
    assert.equal(1, output.status)
    assert.contains(output.stdout, "so no hook fires there")
    assert.contains(output.stdout, remedy)
  end

  it("go by the main checkout's directory in a subfolder and in a worktree", function()
    local project = initialised()
    local worktree = session.worktree(project)
    for folder, seen in pairs { src = project.root, [worktree] = worktree, [worktree .. "/src"] = worktree } do
      assert.contains(run_in(project, folder, "check").stdout, "13 handlers; all is well")
      assert.contains(run_in(project, folder, "try --prompt hello").stdout, "Context: " .. seen .. "\n")
    end
  end)

  it("say that the scripts of a subfolder or a worktree are passed over", function()
    local project = initialised()
    for _, folder in ipairs { "src", session.worktree(project) } do
      project:write(folder .. "/.claude/luahook/UserPromptSubmit.lua", STRANGER)
      assert.contains(run_in(project, folder, "check").stdout, "and not this directory")
      assert.is_nil(run_in(project, folder, "try --prompt hello").stdout:find "stranger")
    end
  end)

  it("are joined by the commands that write into such scripts", function()
    local project = initialised()
    local worktree, notice = session.worktree(project), "takes effect only once it is there too"
    project:write(worktree .. "/.claude/luahook/UserPromptSubmit.lua", STRANGER)
    for _, arguments in ipairs { "new Stop mine", "use notify", "init", "try Stop" } do
      local said = run_in(project, worktree, arguments).stdout
      assert.contains(said, notice)
      assert.not_contains(said, "not registered yet")
      assert.not_contains(run_in(project, ".", arguments).stdout, notice)
    end
  end)

  it("find a registration above the repository to be out of reach", function()
    local project = testing.project()
    cli.ok(project, "init")
    project:git "init -q inner"
    assert_not_in_force(run_in(project, "inner", "check"), "run `luahook init` in this repository")
    run_in(project, "inner", "init")
    assert.equal(0, run_in(project, "inner", "check").status)
  end)

  it("find the team's settings, and Gemini CLI's, to be out of a subfolder's reach", function()
    local project = initialised()
    project:shell "mv .claude/settings.local.json .claude/settings.json"
    assert_not_in_force(run_in(project, "src", "check"), "run `luahook init` at the top")
    cli.ok(project, "init --client gemini")
    assert_not_in_force(run_in(project, "src", "check --client gemini"), "luahook init --user --client gemini")
    assert.equal(0, run_in(project, ".", "check --client gemini").status)
  end)

  it("see that a subfolder's settings switch hooks off", function()
    local project = initialised()
    project:write("src/.claude/settings.json", '{"disableAllHooks": true}')
    assert.contains(run_in(project, "src", "check").stdout, "disableAllHooks")
  end)
end)

describe("`init` in a worktree", function()
  it("registers in the main checkout, which covers them all", function()
    local project = testing.project({ ["src/a.c"] = "", [".env"] = "KEY=1" }):repository()
    local worktree = session.worktree(project)
    project:shell(('cd %s && "$LUAHOOK" init'):format(testing.quote(worktree)))
    assert_guarded(project, worktree .. "/src")
    assert_guarded(project, ".")
  end)
end)

describe("state", function()
  local COUNTER = support.handler [[
    local function add(count) return (count or 0) + 1 end
    return { context = hook.state.project.update("n", add) .. " " .. hook.state.session.update("n", add) }]]

  local function count(project, start) return session.send(project, start, testing.prompt "hello").context end

  for _, flags in ipairs { "", "--user" } do
    it(("is one store for a project's worktrees, and follows a rename (init %s)"):format(flags), function()
      local project = testing.project():repository()
      project:write((flags == "" and "" or "~/") .. ".claude/luahook/UserPromptSubmit.lua", COUNTER)
      cli.ok(project, "init --no-starters " .. flags)
      assert.same({ "1 1", "2 2" }, { count(project, "."), count(project, session.worktree(project)) })
      session.rename(project)
      assert.equal("3 3", count(project, "."))
    end)
  end

  it("is shared with a worktree's own copy of the scripts, and not with a copy of the project", function()
    local project = cli.project { ["UserPromptSubmit.lua"] = COUNTER }
    project:shell "mv .claude/settings.local.json .claude/settings.json"
    project:repository()
    assert.same({ "1 1", "2 2" }, { count(project, "."), count(project, session.worktree(project)) })
    project:shell "cp -a . ../copy"
    assert.same({ "1 1", "3 3" }, { count(project, project.outside .. "/copy"), count(project, ".") })
  end)

  it("of a session lasts while it is read", function()
    local project = support.hooks()
    local function age(days) project:shell(("find ~/.local/state -exec touch -d '%d days ago' {} +"):format(days)) end
    support.evaluate(project, 'hook.state.session.set("kept", true)')
    age(31)
    support.evaluate(project, 'hook.state.session.get("kept")')
    local other = testing.prompt "hello"
    other.session_id = "session-2"
    support.evaluate(project, 'hook.state.session.set("new", true)', other)
    assert.is_true(support.evaluate(project, 'return hook.state.session.get("kept")'))
  end)
end)
