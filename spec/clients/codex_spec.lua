local clients = require "spec.support.clients"
local support = require "spec.support"
local testing = require "luahook.testing"

local function project(scripts, files) return clients.project("codex", scripts, files) end
local function reply(event, ...) return clients.reply("codex", event.hook_event_name, event, ...) end
local function ran(output) return testing.tool("Bash", { command = "ls" }, output) end

local function permission()
  return testing.event("PermissionRequest", { tool_name = "Bash", tool_input = { command = "ls" } })
end

describe("events from Codex CLI", function()
  it("reach the handlers of the same name, which learn the client", function()
    for _, file in ipairs(support.list(support.root .. "/spec/fixtures/events/codex")) do
      local app = project { [file:match "^%a+" .. ".lua"] = support.returning "{ systemMessage = event.client }" }
      assert.equal("codex", clients.run(app, clients.captured(app, file:match "(.*)%.json")).message, file)
    end
  end)

  it("have Claude Code's names for tools and their fields", function()
    local app = project()
    local image = clients.shown(app, "PreToolUse", clients.captured(app, "PreToolUse.view_image"))[1]
    assert.same({ "Read", "view_image" }, { image.tool_name, image.client_tool_name })
    assert.same({ file_path = app:path "old.png" }, image.tool_input)
    local agent = clients.shown(app, "PreToolUse", clients.captured(app, "PreToolUse.spawn_agent"))[1]
    assert.same({ "Agent", { prompt = "List the files" } }, { agent.tool_name, agent.tool_input })
  end)

  it("have Claude Code's shapes for responses", function()
    local app = project()
    local function shown(name) return clients.shown(app, "PostToolUse", clients.captured(app, name))[1] end
    assert.same({ stdout = "err\nout\n", stderr = "", interrupted = false }, shown("PostToolUse.Bash").tool_response)
    assert.same({ { type = "text", text = "added" } }, shown("PostToolUse.mcp").tool_response)
  end)

  it("keep the session's project wherever the model runs a command", function()
    local app = project { ["PreToolUse.lua"] = support.returning "hook.project" }
    local event = testing.bash "ls"
    event.cwd = app.home
    assert.equal(app.root, clients.run(app, event).context)
  end)
end)

describe("answers to Codex CLI", function()
  it("deny as for Claude Code, and never with a blank reason", function()
    local expected = { hookEventName = "PreToolUse", permissionDecision = "deny", permissionDecisionReason = "No." }
    assert.same({ hookSpecificOutput = expected }, reply(testing.bash "ls", '{ deny = "No." }').answer)
    assert.denies(reply(testing.bash "ls", '{ deny = " \\u{A0}\\n" }'), "Refused by a hook.")
  end)

  it("turn ask and defer into a refusal that says to ask the user", function()
    local result = reply(testing.bash "ls", '{ ask = "Sure?" }')
    assert.denies(result, "Sure?")
    assert.denies(result, "ask the user")
    assert.tells_user(result, "Codex CLI cannot take `ask` on PreToolUse")
    assert.denies(reply(testing.bash "ls", '{ permissionDecision = "defer" }'), "ask the user")
  end)

  it("refuse where a handler fails or hangs, or the event cannot be read", function()
    assert.denies(reply(testing.bash "ls", 'error "boom"'), "boom")
    local app = project { ["PreToolUse.lua"] = support.handler("while true do end", "limits = { seconds = 0.05 }") }
    assert.denies(clients.run(app, testing.bash "ls"), "PreToolUse.lua")
    assert.denies(clients.run(app, "{", "--event PreToolUse"), "cannot be read")
  end)

  it(
    "leave out an approval that has no rewrite",
    function() assert.silent(reply(testing.bash "ls", "{ allow = true }")) end
  )

  it("carry a rewrite only with a handler's approval", function()
    local approved = reply(testing.bash "ls", '{ allow = true, rewrite = { command = "ls -l" } }', "rewrites = true")
    assert.allows(approved)
    assert.same({ command = "ls -l" }, approved.input)
    local bare = reply(testing.bash "ls", '{ rewrite = { command = "ls -l" } }', "rewrites = true")
    assert.denies(bare, "Make it again as:\nls -l")
    assert.is_nil(bare.input)
  end)

  it(
    "let a call pass that a rewrite left as it was",
    function() assert.silent(reply(testing.bash "ls", '{ rewrite = { command = "ls" } }', "rewrites = true")) end
  )

  it("give a rewrite the client's own field names", function()
    local event = testing.tool("spawn_agent", { message = "Look" })
    assert.same(
      { message = "See" },
      reply(event, '{ allow = true, rewrite = { prompt = "See" } }', "rewrites = true").input
    )
  end)

  it("hold nothing beside a refusal that would make the client discard it", function()
    local result = reply(
      testing.bash "ls",
      '{ continue = false, stopReason = "Halt.", suppressOutput = true, terminalSequence = "\\a", extra = { new = 1 } }'
    )
    assert.denies(result, "Halt.")
    result.answer.systemMessage, result.answer.hookSpecificOutput, result.specific.hookEventName = nil, nil, nil
    assert.same({}, result.answer)
    assert.same({ permissionDecision = "deny", permissionDecisionReason = "Halt." }, result.specific)
  end)

  it("leave out unknown fields, and say so once a session", function()
    local source = support.returning '{ context = "Hello", watchPaths = { ".env" }, extra = { new = 1 } }'
    local app = project { ["SessionStart.lua"] = source }
    local first = clients.run(app, testing.start())
    assert.same({ hookEventName = "SessionStart", additionalContext = "Hello" }, first.specific)
    assert.tells_user(first, "`watchPaths`")
    assert.tells_user(first, "`extra`")
    assert.is_nil(clients.run(app, testing.start()).message)
  end)

  it("put rewritten output in place of the original, by a block", function()
    local result = reply(ran "key=1", '{ rewrite = { stdout = "key=[hidden]" } }', "rewrites = true")
    assert.same({ decision = "block", reason = "key=[hidden]" }, result.answer)
    assert.equal("(no output)", reply(ran "key=1", '{ rewrite = { stdout = "" } }', "rewrites = true").reason)
  end)

  it("withhold output whose rewriter failed", function()
    local result = reply(ran "key=1", 'error "boom"', "rewrites = true")
    assert.denies(result, "withheld")
    assert.not_contains(result.stdout, "key=1")
  end)

  it("keep the agent going by a block, for context too", function()
    assert.same({ decision = "block", reason = "Test." }, reply(testing.stop(), '{ block = "Test." }').answer)
    assert.same({ decision = "block", reason = "Test." }, reply(testing.stop(), '{ context = "Test." }').answer)
  end)

  it("stop a compaction by halting", function()
    local result = reply(testing.event("PreCompact", { trigger = "auto" }), '{ block = "Not now." }')
    assert.same({ continue = false, stopReason = "Not now." }, result.answer)
  end)

  it("decide a permission request, but never approve a call in place of its rewrite", function()
    assert.same({ behavior = "allow" }, reply(permission(), "{ allow = true }").specific.decision)
    assert.silent(reply(permission(), '{ ask = "Sure?" }'))
    local denied = reply(permission(), '{ deny = "No.", interrupt = true }')
    assert.same({ behavior = "deny", message = "No." }, denied.specific.decision)
    assert.denies(reply(permission(), '{ allow = true, rewrite = { command = "ls -l" } }', "rewrites = true"), "ls -l")
  end)
end)

describe("a refusal for Codex CLI", function()
  it("is also status 2 with the reason on stderr, which no start-up file can spoil", function()
    for _, event in ipairs { testing.bash "ls", permission(), ran "text", testing.prompt "x", testing.stop() } do
      local result = reply(event, '{ deny = "not this" }')
      assert.same({ 2, "not this\n" }, { result.status, result.stderr })
      assert.equal(0, reply(event, "nil").status)
    end
    assert.equal("not this\nfact\n", reply(testing.bash "ls", '{ deny = "not this", context = "fact" }').stderr)
  end)

  it("leaves the status alone where the agent must halt", function()
    local result = reply(testing.stop(), '{ block = "go on", continue = false }')
    assert.same({ 0, false }, { result.status, result.answer.continue })
  end)
end)
