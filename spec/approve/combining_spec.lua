local support = require "spec.support"
local testing = require "luahook.testing"

local function allowing(keys) return support.returning("{ allow = true }", keys) end

describe("the approvals of several handlers", function()
  local project = support.hooks {
    ["PreToolUse/log.lua"] = allowing 'command = "git log"',
    ["PreToolUse/head.lua"] = allowing 'command = "head"',
    ["PreToolUse/reads.lua"] = allowing 'effect = "read", path = "docs/**"',
    ["PreToolUse/writes.lua"] = allowing 'effect = "write", path = "{docs,out}/**"',
  }

  for _, command in ipairs { "git log | head", "cp docs/a out/a", "git log; cp docs/a out/a" } do
    it("add up for `" .. command .. "`", function() assert.allows(project:run(testing.bash(command))) end)
  end

  for _, command in ipairs {
    "git log | head; rm a",
    "git log | head > a",
    "git log $(rm a) | head",
    "git log `rm a` | head",
    "PATH=. git log | head",
    "git log | sudo head",
    "cp a out/a",
    "git log; cp docs/a a",
    "cp docs/a out/a; frobnicate",
  } do
    it("leave `" .. command .. "` to the user", function() assert.silent(project:run(testing.bash(command))) end)
  end

  it("add up for the effects of another tool", function()
    local function edit(path)
      return testing.event("PreToolUse", { tool_name = "Edit", tool_input = { file_path = path } })
    end
    assert.allows(project:run(edit "docs/a"))
    assert.silent(project:run(edit "out/a"))
  end)

  it("never let a call out of the sandbox", function()
    local event = testing.bash "git log; cp docs/a out/a"
    event.tool_input.dangerouslyDisableSandbox = true
    assert.silent(project:run(event))
  end)

  it("do not count one that fails", function()
    local failing = support.hooks {
      ["PreToolUse/log.lua"] = allowing 'command = "git log"',
      ["PreToolUse/head.lua"] = support.handler('error "boom"', 'command = "head", on_error = "warn"'),
    }
    assert.is_nil(failing:run(testing.bash "git log | head").decision)
  end)
end)
