local support = require "spec.support"
local testing = require "luahook.testing"

local function copilot(name) return support.read("spec/fixtures/events/copilot/" .. name .. ".json") end

local function cursor(name)
  local fields = '"cursor_version":"3.9","tool_name":"Shell","tool_input":{"command":"ls"}'
  return ('{"hook_event_name":"%s",%s}'):format(name, fields)
end

local function bare(event, variables)
  return support.result(testing.project():shell((variables or "") .. ' "$LUAHOOK"', event))
end

describe("an agent that runs Claude Code's registration", function()
  it("has no call stopped, and is told that nothing is guarded", function()
    for _, result in ipairs { bare(copilot "PreToolUse", "COPILOT_CLI=1"), bare(cursor "preToolUse") } do
      assert.silent(result)
      assert.contains(result.stderr, "nothing is guarded")
    end
  end)

  it("has its user and model told at the start of a session", function()
    local result = bare(cursor "sessionStart")
    assert.tells_user(result, "luahook is not active")
    assert.contains(result.answer.additional_context, "Tell the user")
    assert.equal(2, bare(copilot "SessionStart", "COPILOT_CLI=1").status)
  end)

  it("is told the same where it passes the arguments but speaks its own dialect", function()
    local result =
      support.hooks({ ["PreToolUse.lua"] = "broken" }):run(cursor "preToolUse", { flags = "--event PreToolUse" })
    assert.silent(result)
    assert.contains(result.stderr, "nothing is guarded")
  end)

  it("is not mistaken for a person who wants the usage", function()
    local result = bare ""
    assert.contains((result.stdout .. result.stderr):lower(), "usage")
  end)
end)

describe("a misspelt --client", function()
  it("refuses a call in the way that every client understands", function()
    local result = support.hooks():run(testing.bash "ls", { flags = "--client codx" })
    assert.same({ 2, "" }, { result.status, result.stdout })
    assert.contains(result.stderr, "codex")
  end)

  it(
    "stops nothing else",
    function() assert.tells_user(support.hooks():run(testing.stop(), { flags = "--client codx" }), "--client") end
  )
end)
