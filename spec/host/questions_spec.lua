local support = require "spec.support"
local testing = require "luahook.testing"

local ASKS = support.returning '{ ask = event.tool_input.command:find "env" and "sure?" }'
local ALLOWS = support.returning "{ allow = true }"
local DEFERS = support.returning '{ permissionDecision = "defer" }'
local REWRITES = support.returning('{ rewrite = { command = "nice " .. event.tool_input.command } }', "rewrites = true")

-- Two scripts directories of one user.
local function directories(first, second)
  local project, other = support.hooks(first), support.hooks(second)
  other.env.HOME = project.home
  return project, other
end

local function request(command, session)
  local input = { command = command }
  return testing.event("PermissionRequest", { tool_name = "Bash", tool_input = input, session_id = session })
end

describe("a permission request", function()
  for what, source in pairs {
    ["asked about"] = ASKS,
    ["refused"] = support.returning '{ deny = "no" }',
    ["failed on"] = support.handler 'error "boom"',
    ["failed on with a warning"] = support.handler('error "boom"', 'on_error = "warn"'),
  } do
    it("is not approved for a call that another directory " .. what, function()
      local guard, approver = directories({ ["PreToolUse.lua"] = source }, { ["PermissionRequest.lua"] = ALLOWS })
      assert.allows(approver:run(request "cat .env"))
      guard:run(testing.bash "cat .env")
      assert.allows(approver:run(request "cat README.md"))
      assert.allows(approver:run(request("cat .env", "another session")))
      assert.silent(approver:run(request "cat .env"))
      assert.silent(approver:run(request "cat .env"))
    end)
  end

  it("is not approved after a rewrite in the directory that asked", function()
    local project =
      support.hooks { ["PreToolUse/a.lua"] = ASKS, ["PreToolUse/b.lua"] = REWRITES, ["PermissionRequest.lua"] = ALLOWS }
    assert.asks(project:run(testing.bash "cat .env"))
    assert.silent(project:run(request "nice cat .env"))
  end)

  it("is not approved after a rewrite in a directory that knew of no question", function()
    local guard, other = directories(
      { ["PreToolUse.lua"] = ASKS },
      { ["PreToolUse.lua"] = REWRITES, ["PermissionRequest.lua"] = ALLOWS }
    )
    for _, command in ipairs { "cat .env", "ls" } do
      other:run(testing.bash(command))
      guard:run(testing.bash(command))
    end
    assert.silent(other:run(request "nice cat .env"))
    assert.allows(other:run(request "nice ls"))
    guard:shell "cd ~/.local/state/luahook && mv log.jsonl log.1.jsonl"
    assert.silent(other:run(request "nice cat .env"))
  end)

  it("is recognised however the client spells its input", function()
    local project =
      support.hooks { ["PreToolUse.lua"] = support.returning '{ ask = "sure?" }', ["PermissionRequest.lua"] = ALLOWS }
    local event = '{"hook_event_name":"%s","session_id":"s","tool_name":"Edit","tool_input":{%s}}'
    project:run(event:format("PreToolUse", '"file_path":"/é","new_string":"x"'))
    local respelt = '"new_string":"x", "replace_all":false, "file_path":"\\/\\u00e9"'
    assert.silent(project:run(event:format("PermissionRequest", respelt)))
    assert.allows(project:run(event:format("PermissionRequest", '"file_path":"/b","new_string":"x"')))
  end)

  it("is approved again long after the question, or where `try` asked it", function()
    local project = support.hooks { ["PreToolUse.lua"] = ASKS, ["PermissionRequest.lua"] = ALLOWS }
    assert.asks(project:run(testing.bash "cat .env", { flags = "--explain" }))
    assert.allows(project:run(request "cat .env"))
    project:run(testing.bash "cat .env")
    project:shell "touch -t 202001010000 ~/.local/state/luahook/questions/*/*"
    assert.allows(project:run(request "cat .env"))
  end)

  it("is refused for a question of its own only where another directory has just approved it", function()
    for _, source in ipairs { ASKS, support.handler 'error "boom"' } do
      local guard, plugin = directories({ ["PermissionRequest.lua"] = source }, { ["PermissionRequest.lua"] = ALLOWS })
      assert.allows(plugin:run(request "cat .env"))
      assert.denies(guard:run(request "cat .env"), "another scripts directory")
      assert.is_nil(guard:run(request "env").decision)
      assert.silent(plugin:run(request "env"))
    end
  end)

  it("is not approved where a question could not have been stored", function()
    local project = support.hooks { ["PermissionRequest.lua"] = ALLOWS }
    project.env.XDG_STATE_HOME = project:write("a file", "")
    local result = project:run(request "ls")
    assert.tells_user(result, "XDG_STATE_HOME")
    assert.is_nil(result.decision)
  end)
end)

describe("another directory's allow before a tool", function()
  local function call(id, mode)
    local event = testing.bash "make"
    event.tool_use_id, event.permission_mode = id, mode
    return event
  end

  for what, source in pairs { rewrite = REWRITES, failure = support.handler('error "boom"', 'on_error = "warn"') } do
    it("does not cover a " .. what .. ", whichever answers first", function()
      local objector, approver = directories({ ["PreToolUse.lua"] = source }, { ["PreToolUse.lua"] = ALLOWS })
      assert.allows(approver:run(call "first"))
      assert.asks(objector:run(call "first"), "another scripts directory")
      assert.is_nil(objector:run(call "second").decision)
      assert.silent(approver:run(call "second"))
      assert.allows(approver:run(call "third"))
    end)
  end

  it("raises no question where every call runs anyway, or the rewriter approves its own work", function()
    local objector, approver = directories({ ["PreToolUse.lua"] = REWRITES }, { ["PreToolUse.lua"] = ALLOWS })
    approver:run(call("first", "bypassPermissions"))
    assert.is_nil(objector:run(call("first", "bypassPermissions")).decision)
    objector:write(objector.scripts .. "/PreToolUse/allow.lua", ALLOWS)
    assert.allows(approver:run(call "second"))
    assert.allows(objector:run(call "second"))
  end)

  it("gives way beside the user's directory where nothing can be stored", function()
    local project = support.hooks { ["PreToolUse.lua"] = ALLOWS }
    project.env.XDG_STATE_HOME = project:write("a file", "")
    assert.allows(project:run(call "alone"))
    assert.equal(0, project:shell('"$LUAHOOK" init --user --no-starters').status)
    assert.silent(project:run(call "beside"))
  end)
end)

describe("a defer", function()
  it("is not sent to a session on a terminal", function()
    local project = support.hooks { ["PreToolUse/a.lua"] = DEFERS, ["PreToolUse/b.lua"] = ALLOWS }
    project.env.CLAUDE_CODE_ENTRYPOINT = "sdk-cli"
    assert.equal("defer", project:run(testing.bash "ls").decision)
    project.env.CLAUDE_CODE_ENTRYPOINT = "cli"
    assert.silent(project:run(testing.bash "ls"))
  end)

  it("gives way to a question that another directory has raised", function()
    local guard, other = directories({ ["PreToolUse.lua"] = ASKS }, { ["PreToolUse.lua"] = DEFERS })
    guard:run(testing.bash "cat .env")
    assert.asks(other:run(testing.bash "cat .env"))
    assert.equal("defer", other:run(testing.bash "ls").decision)
  end)
end)

describe("a call that nobody questioned", function()
  it("stores nothing but the log", function()
    local project = support.hooks { ["PreToolUse/a.lua"] = ASKS }
    project:run(testing.bash "ls")
    assert.same({ "log.jsonl" }, support.list(project:path "~/.local/state/luahook"))
  end)
end)
