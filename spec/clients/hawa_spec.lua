local clients = require "spec.support.clients"
local testing = require "luahook.testing"

local function reply(event, ...) return clients.reply("hawa", event.hook_event_name, event, ...) end

describe("Hawa Code", function()
  it("takes only context at the start of a session", function()
    local result = reply(testing.start(), '{ context = event.client, sessionTitle = "T", watchPaths = { "a" } }')
    assert.same({ hookEventName = "SessionStart", additionalContext = "hawa" }, result.specific)
    assert.tells_user(result, "Hawa Code cannot take `sessionTitle` on SessionStart")
  end)

  it("takes every decision and a rewrite before a tool", function()
    assert.asks(reply(testing.bash "ls", '{ ask = "Sure?" }'), "Sure?")
    assert.allows(reply(testing.bash "ls", "{ allow = true }"))
    local rewritten = reply(testing.bash "ls", '{ rewrite = { command = "ls -l" } }', "rewrites = true")
    assert.same({ hookEventName = "PreToolUse", updatedInput = { command = "ls -l" } }, rewritten.specific)
    assert.denies(reply(testing.bash "ls", '{ permissionDecision = "defer" }'), "ask the user")
  end)

  it("gets a refusal's reason, and a message, where it reads them", function()
    local result = reply(testing.bash "ls", '{ deny = "No.", systemMessage = "Look." }')
    assert.denies(result, "No.")
    assert.same({ "No.", true }, { result.answer.stopReason, result.answer.suppressOutput })
  end)

  it(
    "has its Task tool shown as Agent",
    function() assert.adds_context(reply(testing.tool("Task", { prompt = "Look" }), "event.tool_name"), "Agent") end
  )

  for _, name in ipairs { "Stop", "SubagentStop" } do
    it("is kept going by `ok` on " .. name, function()
      assert.same({ ok = false, reason = "Test." }, reply(testing.event(name), '{ block = "Test." }').answer)
      assert.same({ ok = false, reason = "Test." }, reply(testing.event(name), '{ context = "Test." }').answer)
      assert.silent(reply(testing.event(name), "nil"))
      assert.is_true(reply(testing.event(name), 'error "boom"').answer.ok)
    end)
  end

  it("gets a block after a failed tool as context", function()
    local result = reply(testing.event("PostToolUseFailure", { tool_name = "Bash" }), '{ block = "Read the log." }')
    assert.is_nil(result.decision)
    assert.adds_context(result, "Read the log.")
  end)

  it("is told to halt where output should have been rewritten", function()
    local result = reply(testing.bash("ls", "key=1"), '{ rewrite = { stdout = "" } }', "rewrites = true")
    assert.is_false(result.answer.continue)
    assert.is_nil(result.output)
    assert.tells_user(result, "may still see the original")
  end)
end)
