-- The approval recipe in the real Claude Code, with no --allowedTools, and in the real Codex CLI.
local cli = require "spec.cli.support"
local json = require "dkjson"
local support = require "spec.support"
local terminal = require "spec.e2e.terminal"

local LOOP = { name = "Bash", input = { command = "for f in *.txt; do awk '{ print $1 * 7 }' \"$f\"; done" } }

local function project_with(approves, permissions)
  local files = { ["six.txt"] = "6\n", [".claude/settings.json"] = json.encode { permissions = permissions } }
  if not permissions then files[".claude/settings.json"] = nil end
  for _, name in ipairs(approves and { "PreToolUse.lua", "PermissionRequest.lua" } or {}) do
    files[".claude/luahook/" .. name] = support.read("examples/approve/" .. name)
  end
  local project = terminal.project(files)
  cli.ok(project, "init")
  return project
end

describe("on a terminal, a loop over awk", function()
  local function start(project) return terminal.start(project, { LOOP }, { mode = "default" }) end

  it("needs a prompt without the approval", function()
    local session <close> = start(project_with(false))
    assert.contains(session:wait(), "awk")
  end)

  it("runs with no prompt once it is approved", function()
    local session <close> = start(project_with(true))
    assert.is_nil(session:wait())
    assert.equal("42", session:model().tools[1].text)
  end)

  it("still needs a prompt under the user's ask rule", function()
    local session <close> = start(project_with(true, { ask = { "Bash(awk *)" } }))
    assert.contains(session:wait(), "awk")
    session:wait_for_hook "PermissionRequest"
    assert.contains(session:dialog(), "awk")
  end)

  it("is still refused under the user's deny rule", function()
    local session <close> = start(project_with(true, { deny = { "Bash(awk *)" } }))
    assert.is_nil(session:wait())
    assert.contains(session:model().tools[1].text, "denied")
  end)
end)

describe("the real Codex", function()
  -- Only with a reviewer does `codex exec` request permission. The scripted model fails each review, which refuses.
  local FLAGS = "--dangerously-bypass-hook-trust --sandbox read-only "
    .. [[-c 'approval_policy="on-request"' -c 'approvals_reviewer="auto_review"']]

  local function result_of(command, rules)
    local project = require("luahook.testing").project({ ["six.txt"] = "6\n" }):repository()
    project.env.CLAUDE_PROJECT_DIR = false
    project:write(".claude/luahook/PermissionRequest.lua", support.read "examples/approve/PermissionRequest.lua")
    project:write(".codex/rules/own.rules", rules or "")
    cli.ok(project, "init --client codex")
    local input = { cmd = command, sandbox_permissions = "require_escalated", justification = "It is needed." }
    return support.drive("codex", project, "Go", { { name = "exec_command", input = input } }, FLAGS).tools[1].text
  end

  it("runs an approved call", function() assert.contains(result_of "awk '{ print $1 * 7 }' six.txt", "42") end)

  it("still asks about a write", function() assert.contains(result_of "touch ran", "Rejected") end)

  it(
    "still asks under the user's prompt rule",
    function()
      assert.contains(result_of("cat six.txt", 'prefix_rule(pattern = ["cat"], decision = "prompt")'), "Rejected")
    end
  )
end)
