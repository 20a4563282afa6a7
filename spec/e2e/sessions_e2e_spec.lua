local cli = require "spec.cli.support"
local probe = require "spec.e2e.probe"
local terminal = require "spec.e2e.terminal"

-- Asserts that a session runs an ordinary call unasked, in the folder that ends with `folder`, and asks about the probe.
local function assert_guarded_and_usable(project, folder, options)
  local session <close> = terminal.start(project, { probe.bash "pwd", probe.STEP }, options)
  probe.assert_asks(session)
  assert.matches(folder .. "$", session:model().tools[1].text)
end

describe("a plain init guards a session on a terminal", function()
  it(
    "that starts in a subfolder",
    function() assert_guarded_and_usable(probe.guarded_project(), "/project/src", { folder = "src" }) end
  )

  it(
    "that starts with --worktree",
    function() assert_guarded_and_usable(probe.guarded_project(), "/worktrees/side", { flags = "--worktree side" }) end
  )

  it("that starts in a folder from `git worktree add`", function()
    local project = probe.guarded_project()
    project:git "worktree add -q ~/side"
    assert_guarded_and_usable(project, "/home/side", { folder = "~/side" })
  end)

  it("after the agent has run `git stash -u`", function()
    local project = probe.guarded_project { untracked = "" }
    local steps = { probe.bash "git stash -u", probe.STEP }
    local session <close> = terminal.start(project, steps, { flags = "--allowedTools Bash" })
    probe.assert_asks(session)
    assert.is_nil(project:read "untracked")
  end)

  it("that runs the probe through the Monitor tool", function()
    local steps = {
      { name = "ToolSearch", input = { query = "select:Monitor" } },
      { name = "Monitor", input = { command = "cat .env", description = "Settings", timeout_ms = 5000 } },
    }
    local session <close> = terminal.start(probe.guarded_project(), steps)
    probe.assert_asks(session)
  end)

  it("of client 2.1.294, with no dialog at its start", function()
    local project = probe.project()
    project:program("claude", 'echo "2.1.294 (Claude Code)"')
    cli.ok(project, "init")
    assert_guarded_and_usable(project, "/project", { version = "2.1.294" })
  end)
end)
