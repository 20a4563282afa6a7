local support = require "spec.support"
local testing = require "luahook.testing"

local REWRITES = "rewrites = true"

-- A project whose handlers for the event return these, in order. An item may be { reply, keys }.
local function replying(event, replies)
  local scripts = {}
  for index, reply in ipairs(replies) do
    scripts[("%s/%03d.lua"):format(event, index)] =
      support.returning(table.unpack(type(reply) == "table" and reply or { reply }))
  end
  return support.hooks(scripts)
end

local function on_make(replies) return replying("PreToolUse", replies):run(testing.bash "make") end

local function units(text) return utf8.len(text) + select(2, text:gsub("[\240-\244]", "")) end

describe("decisions", function()
  local ALLOW, ASK, DEFER = '{ allow = "fine" }', '{ ask = "sure?" }', '{ permissionDecision = "defer" }'

  it("rank deny, ask, defer, allow, and keep every reason of the winning kind", function()
    assert.allows(on_make { "nil", ALLOW }, "fine")
    assert.equal("sure?", on_make({ ASK, ALLOW }).reason)
    assert.equal("defer", on_make({ DEFER, ALLOW }).decision)
    assert.equal("sure?", on_make({ ASK, DEFER, ALLOW }).reason)
    assert.asks(on_make { DEFER, ASK }, "sure?")
    assert.asks(on_make { '{ ask = "sure?", permissionDecision = "defer" }' }, "sure?")
    assert.equal(
      "one\ntwo",
      on_make({ '{ deny = "one" }', DEFER, ASK, '{ decision = "block", reason = "two" }' }).reason
    )
  end)

  it("hold no allow beside a failure, even one that only warns", function()
    local result = on_make { ALLOW, { 'error "boom"', 'on_error = "warn"' } }
    assert.tells_user(result, "boom")
    assert.is_nil(result.decision)
  end)

  it("deny on `continue = false`, which a later handler cannot undo", function()
    local result = on_make { '{ continue = false, stopReason = "halt" }', "{ continue = true }" }
    assert.denies(result, "halt")
    assert.is_false(result.answer.continue)
  end)

  it("leave the last word on a single value to the last handler, and join messages", function()
    local replies = { '{ sessionTitle = "a", systemMessage = "1" }', '{ sessionTitle = "b", systemMessage = "2" }' }
    local result = replying("SessionStart", replies):run(testing.start())
    assert.same({ "b", "1\n2" }, { result.specific.sessionTitle, result.message })
  end)
end)

describe("rewrites", function()
  local QUIET = { '{ rewrite = { command = event.tool_input.command .. " -q" } }', REWRITES }
  local NICE = { '{ rewrite = { command = "nice " .. event.tool_input.command } }', REWRITES }

  it("apply in order and never approve", function()
    local result = on_make { QUIET, NICE }
    assert.same({ hookEventName = "PreToolUse", updatedInput = { command = "nice make -q" } }, result.specific)
  end)

  it("come before every other handler, whatever the file order", function()
    local result = on_make { "event.original_input.command .. '>' .. event.tool_input.command", QUIET }
    assert.equal("make>make -q", result.context)
  end)

  it("are dropped beside a deny, and kept beside an ask", function()
    assert.is_nil(on_make({ QUIET, '{ deny = "no" }' }).input)
    assert.same({ command = "make -q" }, on_make({ QUIET, '{ ask = "sure?" }' }).input)
  end)

  it("void an earlier rewriter's allow, but not the last one's", function()
    local approving = { '{ allow = true, rewrite = { command = "ls" } }', REWRITES }
    assert.is_nil(on_make({ approving, NICE }).decision)
    assert.allows(on_make { NICE, approving })
  end)

  it("reach the guards even when a handler is killed in between", function()
    local guard = '{ deny = event.tool_input.command == "make -q" and "saw it" }'
    assert.denies(on_make { QUIET, { "os.exit()", REWRITES }, guard }, "saw it")
  end)

  it("must be declared", function()
    local result = on_make { '{ rewrite = { command = "ls" } }' }
    assert.asks(result, "rewrites = true")
    assert.is_nil(result.input)
  end)

  it("show `path` both the old file and the new", function()
    for _, glob in ipairs { "old", "new" } do
      local moving = { '{ rewrite = { file_path = hook.project .. "/new" } }', REWRITES }
      assert.denies(
        replying("PreToolUse", { { '{ deny = "no" }', ("path = %q"):format(glob) }, moving }):run(testing.write "old")
      )
    end
  end)

  it("on a permission request go out only with an allow", function()
    local event = testing.event("PermissionRequest", { tool_name = "Bash", tool_input = { command = "make" } })
    assert.silent(replying("PermissionRequest", { QUIET }):run(event))
    local result = replying("PermissionRequest", { QUIET, "{ allow = true }" }):run(event)
    assert.same({ behavior = "allow", updatedInput = { command = "make -q" } }, result.specific.decision)
  end)
end)

describe("a tool's output", function()
  local function rewritten(reply, event)
    return replying("PostToolUse", { { reply, REWRITES } }):run(event or testing.bash("env", "secret"))
  end

  it("keeps the fields that a rewrite does not name, at any depth", function()
    local read = testing.tool("Read", {}, { type = "text", file = { content = "secret", numLines = 1 } })
    local expected = { type = "text", file = { content = "x", numLines = 1 } }
    assert.same(expected, rewritten('{ rewrite = { file = { content = "x" } } }', read).output)
  end)

  it("gets the flags that the client needs, where a whole replacement leaves them out", function()
    local expected = { stdout = "x", stderr = "", interrupted = false }
    assert.same(expected, rewritten('{ updatedToolOutput = { stdout = "x", stderr = "" } }').output)
  end)

  it(
    "may be any value for an MCP tool",
    function()
      assert.equal("x", rewritten('{ updatedToolOutput = "x" }', testing.tool("mcp__a__b", {}, { "secret" })).output)
    end
  )

  for _, reply in ipairs {
    '{ updatedToolOutput = "x" }',
    '{ updatedToolOutput = { stdout = "x" } }',
    '{ updatedMCPToolOutput = "x" }',
    '{ rewrite = { output = "x" } }',
    "{ rewrite = { stdout = 1 } }",
    'error "boom"',
  } do
    it("is withheld, in its own shape, after " .. reply, function()
      local result = rewritten(reply)
      assert.tells_user(result, "PostToolUse/001.lua")
      assert.same({ "", false }, { result.output.stderr, result.output.interrupted })
      assert.contains(result.output.stdout, "withheld")
      assert.is_not.contains(result.stdout, "secret")
    end)
  end

  it(
    "is left alone when a handler that does not rewrite fails",
    function() assert.is_nil(replying("PostToolUse", { 'error "boom"' }):run(testing.bash("env", "text")).output) end
  )
end)

describe("`false`", function()
  it("is the same as leaving out any field that is not a flag", function()
    local fields = {
      SessionStart = "systemMessage stopReason reason decision terminalSequence additionalContext sessionTitle "
        .. "initialUserMessage watchPaths hookSpecificOutput hookEventName extra",
      PreToolUse = "permissionDecision permissionDecisionReason updatedInput",
      PermissionRequest = "behavior message updatedPermissions decision",
      PostToolUse = "updatedToolOutput updatedMCPToolOutput classifierContext",
      Elicitation = "action content",
      MessageDisplay = "displayContent",
    }
    for event, names in pairs(fields) do
      local reply = ("{ %s }"):format(names:gsub("%a+", "%0 = false,"))
      assert.silent(replying(event, { reply }):run(testing.event(event)))
    end
    assert.is_false(
      replying("PermissionDenied", { "{ retry = false }" }):run(testing.event "PermissionDenied").specific.retry
    )
  end)
end)

describe("an answer that cannot be written", function()
  for _, redirect in ipairs { ">/dev/full", ">&-" } do
    it("refuses by its exit status with " .. redirect .. (redirect == ">/dev/full" and " #linux" or ""), function()
      local options = { flags = redirect }
      local function run(reply) return replying("PreToolUse", { reply }):run(testing.bash "ls", options) end
      local denied = run '{ deny = "not this" }'
      assert.equal(2, denied.status)
      assert.contains(denied.stderr, "not this")
      assert.equal(2, run('{ ask = "sure?" }').status)
      assert.equal(2, run({ '{ rewrite = { command = "ls -l" } }', REWRITES }).status)
      assert.equal(1, run('"a fact"').status)
      assert.equal(0, run("nil").status)
    end)
  end
end)

describe("context", function()
  local function joined(replies)
    local project = replying("UserPromptSubmit", replies)
    return project:run(testing.prompt "x").context, project
  end

  it("passes whole at exactly 10,000 UTF-16 units", function()
    assert.equal(("é"):rep(10000), (joined { '("é"):rep(10000)' }))
    assert.equal(("😀"):rep(5000), (joined { '("😀"):rep(5000)' }))
  end)

  it("is shared fairly past that, and each cut names a file with the whole text", function()
    local context, project = joined { '("a"):rep(6000)', '"short"', '("😀"):rep(3000)' }
    assert.is_true(units(context) <= 10000 and units(context) > 9990)
    assert.contains(context, ("a"):rep(4700))
    assert.contains(context, "\nshort\n" .. ("😀"):rep(2300))
    local files = context:gmatch "text is in (%S+)"
    assert.equal(("a"):rep(6000), project:read(files()))
    assert.equal(("😀"):rep(3000), project:read(files()))
  end)

  it("from a pack is cut without being stored", function()
    for _, count in ipairs { 1, 30 } do
      local scripts = {}
      for index = 1, count do
        scripts[("packs/acme/UserPromptSubmit/%d.lua"):format(index)] = support.returning '("p"):rep(100000)'
      end
      scripts["UserPromptSubmit.lua"] = support.returning '("o"):rep(20000)'
      local project = support.hooks(scripts)
      local context = project:run(testing.prompt "x").context
      assert.is_true(units(context) <= 10000)
      assert.equal(("o"):rep(20000), project:read(context:match "text is in (%S+)"))
      assert.equal("", project:shell("grep -rl pppp ~").stdout)
    end
  end)

  it("from very many handlers is cut as one text", function()
    local replies = {}
    for index = 1, 100 do
      replies[index] = ('("%d "):rep(300)'):format(index)
    end
    local context, project = joined(replies)
    assert.is_true(units(context) <= 10000)
    assert.contains(project:read(context:match "text is in (%S+)"), ("100 "):rep(300))
  end)
end)

describe("watchPaths", function()
  it("are absolute, and the union of each handler's latest list in the session", function()
    local project = support.hooks {
      ["SessionStart.lua"] = support.returning '{ watchPaths = { ".env", "/shared" } }',
      ["FileChanged.lua"] = support.returning '{ watchPaths = { event.file_path, "/shared" } }',
    }
    local function changed(file, session)
      return project:run(testing.event("FileChanged", { file_path = file, session_id = session })).specific.watchPaths
    end
    assert.same({ project:path ".env", "/shared" }, project:run(testing.start()).specific.watchPaths)
    assert.same({ project:path ".env", "/shared", "/a" }, changed "/a")
    assert.same({ project:path ".env", "/shared", "/b" }, changed "/b")
    assert.same({ "/c", "/shared" }, changed("/c", "another session"))
  end)
end)

describe("max_blocks", function()
  -- How often the agent is kept going before it may stop, and what the user is told then.
  local function blocks(project, fields)
    for count = 0, 20 do
      local event = testing.event(fields.agent_id and "SubagentStop" or "Stop", fields)
      event.stop_hook_active = count > 0
      local result = project:run(event)
      if not (result.decision or result.context) then return count, result.message end
    end
  end

  it("lets the agent stop after three, tells the user, and counts the next turn from zero", function()
    local project = replying("Stop", { '{ block = "again" }' })
    local count, message = blocks(project, {})
    assert.equal(3, count)
    assert.contains(message, "Stop/001.lua has kept the agent going 3 times")
    assert.equal(3, (blocks(project, { prompt_id = "next" })))
    assert.equal(3, (blocks(project, { prompt_id = "next" })))
  end)

  it("counts context too, for each agent, up to the handler's own number", function()
    local project = replying("SubagentStop", { { '{ context = "more" }', "max_blocks = 5" } })
    project:run(testing.event("SubagentStop", { agent_id = "a" }))
    assert.equal(5, (blocks(project, { agent_id = "b" })))
  end)

  it("allows one where nothing can be stored", function()
    local project = replying("Stop", { '{ block = "again" }' })
    project.env.HOME = false
    assert.equal(1, (blocks(project, {})))
  end)
end)
