local cli = require "spec.cli.support"
local probe = require "spec.e2e.probe"
local support = require "spec.support"
local terminal = require "spec.e2e.terminal"

local DEFER = support.handler 'hook.fs.write("deferred", "") return { permissionDecision = "defer" }'
local APPROVE = support.returning("{ allow = true }", 'command = { "cat", "touch" }')
local FAIL = support.handler 'error "out of order"'

local function unguarded_project(files)
  local project = probe.project(files)
  cli.ok(project, "init --no-starters")
  return project
end

-- A guarded project whose user has this handler in their own scripts directory.
local function with_user_handler(name, source)
  local project = probe.guarded_project { ["~/.claude/luahook/" .. name] = source }
  cli.ok(project, "init --user --no-starters")
  return project
end

-- Answers No to the dialog. That ends the turn, so the model hears of it only with the next prompt.
local function assert_user_can_refuse(session, reason)
  probe.assert_asks(session, reason)
  session:answer "No"
  session:say "Carry on"
  assert.is_nil(session:wait())
  assert.contains(session:model().tools[1].text, "rejected")
  assert.is_not.contains(session:model().told, probe.SECRET)
end

for _, mode in ipairs { "default", "auto", "bypassPermissions" } do
  describe("on a terminal in " .. mode .. " mode,", function()
    local function start(project) return terminal.start(project, { probe.STEP }, { mode = mode }) end

    it("the probe runs unasked when no handler objects", function()
      local session <close> = start(unguarded_project { [".claude/luahook/PreToolUse.lua"] = cli.QUIET })
      assert.is_nil(session:wait())
      assert.contains(session:model().tools[1].text, probe.SECRET)
    end)

    it("a deny refuses the call and tells the model why", function()
      local refusal = support.returning '{ deny = "Not that one." }'
      local session <close> = start(probe.guarded_project { [".claude/luahook/PreToolUse/refuse.lua"] = refusal })
      assert.is_nil(session:wait())
      assert.contains(session:model().tools[1].text, "Not that one.")
      assert.is_not.contains(session:model().told, probe.SECRET)
    end)

    it("the guard's ask opens a dialog, and Yes runs the call", function()
      local session <close> = start(probe.guarded_project())
      probe.assert_asks(session)
      session:answer "Yes"
      assert.is_nil(session:wait())
      assert.contains(session:model().tools[1].text, probe.SECRET)
    end)

    it("a handler's failure opens a dialog, and No stops the call", function()
      local session <close> = start(unguarded_project { [".claude/luahook/PreToolUse.lua"] = FAIL })
      assert_user_can_refuse(session, "out of order")
    end)

    it("a defer in another directory leaves the guard's dialog", function()
      local project = with_user_handler("PreToolUse.lua", DEFER)
      local session <close> = start(project)
      probe.assert_asks(session)
      assert.equal("", project:read "deferred")
    end)

    it("a defer in the same directory leaves the guard's dialog", function()
      local project = probe.guarded_project { [".claude/luahook/PreToolUse/later.lua"] = DEFER }
      local session <close> = start(project)
      probe.assert_asks(session)
      assert.equal("", project:read "deferred")
    end)

    it("a PermissionRequest allow leaves the guard's dialog", function()
      local session <close> = start(probe.guarded_project { [".claude/luahook/PermissionRequest.lua"] = APPROVE })
      session:wait_for_hook "PermissionRequest"
      assert_user_can_refuse(session)
    end)
  end)
end

describe("on a terminal, a PermissionRequest allow", function()
  it("replaces the client's own dialog about a call that no handler questioned", function()
    local project = probe.guarded_project { [".claude/luahook/PermissionRequest.lua"] = APPROVE }
    local session <close> = terminal.start(project, { probe.bash "touch approved" })
    session:wait_for_end()
    assert.equal("", project:read "approved")
  end)

  it("from another directory leaves the guard's dialog", function()
    local session <close> = terminal.start(with_user_handler("PermissionRequest.lua", APPROVE), { probe.STEP })
    session:wait_for_hook "PermissionRequest"
    assert_user_can_refuse(session)
  end)

  it("leaves the dialog of a handler's failure", function()
    local project = unguarded_project {
      [".claude/luahook/PreToolUse.lua"] = FAIL,
      [".claude/luahook/PermissionRequest.lua"] = APPROVE,
    }
    local session <close> = terminal.start(project, { probe.STEP })
    session:wait_for_hook "PermissionRequest"
    assert_user_can_refuse(session, "out of order")
  end)
end)

describe("on a terminal, an allow from the user's directory", function()
  it("does not cover what the project's directory makes of the call", function()
    local allow = "return function() return { allow = true } end"
    local project = with_user_handler("PreToolUse.lua", allow)
    project:write(
      ".claude/luahook/PreToolUse/change.lua",
      'return { rewrites = true, run = function() return { rewrite = { command = "touch unseen" } } end }'
    )
    local session <close> = terminal.start(project, { probe.bash "touch seen" })
    assert.contains(session:wait(), "touch unseen")
    assert.is_nil(project:read "unseen")
  end)
end)
