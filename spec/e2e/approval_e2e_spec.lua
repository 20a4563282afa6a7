-- The approval recipe in the real Claude Code, with no --allowedTools.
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
