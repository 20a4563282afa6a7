local json = require "dkjson"
local support = require "spec.support"
local testing = require "luahook.testing"

-- Sessions that Claude Code 2.1.358 wrote, trimmed: tools, a subagent, a compaction, a Stop hook and an API error.
local REAL = support.read "spec/helpers/transcript.jsonl"

local function entry(role, content, id)
  return json.encode { type = role, message = { id = id, role = role, content = content } } .. "\n"
end

describe("hook.transcript", function()
  local project = support.hooks()
  local function evaluate(text, body)
    local event = testing.event("UserPromptSubmit", { transcript_path = project:write("~/session.jsonl", text) })
    return support.evaluate(project, "local transcript = hook.transcript " .. body, event)
  end
  local function column(rows, name)
    local values = {}
    for index, row in ipairs(rows) do
      values[index] = row[name]
    end
    return values
  end

  it("gives what the user typed, and nothing that the client wrote in their name", function()
    local texts = column(evaluate(REAL, "return transcript.messages { role = 'user' }"), "text")
    assert.matches("^<command%-name>/compact", table.remove(texts, 2))
    assert.same({ "Read the file", "Again", "bg", "fail" }, texts)
  end)

  it("gives the model's last words, not an API error", function()
    local last = evaluate(REAL, "return transcript.last 'assistant'")
    assert.same({ "assistant", "Done.", 10 }, { last.role, last.text, last.usage.input_tokens })
    assert.matches("^%d+%-%d+%-%d+T", last.time)
  end)

  it("gives the last messages of both, oldest first", function()
    assert.same({ "Done.", "fail" }, column(evaluate(REAL, "return transcript.messages { count = 2 }"), "text"))
    local all = column(evaluate(REAL, "return transcript.messages { count = 99 }"), "text")
    assert.same({ "Read the file", "Looking.", "It says hello." }, { table.unpack(all, 1, 3) })
    assert.same({}, evaluate(REAL, "return transcript.messages { count = 0 }"))
  end)

  it("pairs tool calls with their results, which come in any order", function()
    local calls = evaluate(REAL, "return transcript.tool_calls()")
    assert.same({ "Bash", "Read", "Bash", "Agent", "Agent" }, column(calls, "name"))
    assert.same({ false, false, true, false, false }, column(calls, "failed"))
    assert.same({ "echo one", "one" }, { calls[1].input.command, calls[1].output })
    assert.contains(evaluate(REAL, "return transcript.tool_calls { name = 'Bash', count = 1 }")[1].output, "missing")
  end)

  it("gives this turn's calls, with no result for one that is running", function()
    local running = entry("assistant", { { type = "tool_use", id = "t", name = "Edit", input = { a = 1 } } })
    local calls = evaluate(REAL .. running, "return transcript.tool_calls { turn = true }")
    assert.same({ { id = "t", name = "Edit", input = { a = 1 } } }, calls)
  end)

  it("joins the blocks of one message", function()
    local thought = entry("assistant", { { type = "thinking", thinking = "hm" } }, "m")
    local text = entry("assistant", "earlier", "l")
      .. entry("assistant", "a", "m")
      .. thought
      .. entry("assistant", "b", "m")
    assert.equal("a\nb", evaluate(text, "return transcript.last().text"))
  end)

  it("skips half a line, large records of the client's, and lines of any other form", function()
    local snapshot = json.encode { type = "attachment", attachment = { role = "assistant", text = ("x"):rep(3000000) } }
    local odd =
      '\n"user"\n{"type":"user","message":null}\n{"type":"user","message":{"content":[null,1,{"type":"text"}]}}\n'
    local text = entry("assistant", "whole") .. snapshot .. odd .. entry("assistant", "half"):sub(1, -5)
    assert.same({ "whole", {} }, { evaluate(text, "return transcript.last().text, transcript.tool_calls()") })
  end)

  it("reads only the end of a file of any size", function()
    project:shell "truncate -s 100G huge"
    project:shell("cat >>huge", "\n" .. REAL)
    assert.equal("Done.", evaluate("", "return transcript.last('assistant', 'huge').text"))
  end)

  it("tells an empty transcript from one that cannot be read", function()
    assert.same({}, evaluate("", "return transcript.messages()"))
    assert.contains(evaluate("", "return select(2, transcript.last())"), "no such message")
    assert.contains(evaluate("", "return select(2, transcript.messages { path = 'missing' })"), "No such file")
    assert.contains(evaluate("", "return select(2, transcript.tool_calls { path = '/dev/zero' })"), "device")
    local unnamed = testing.event("UserPromptSubmit", { transcript_path = json.null })
    assert.contains(support.evaluate(project, "return select(2, hook.transcript.last())", unnamed), "names none")
  end)

  it(
    "raises on an unknown role",
    function() assert.contains(evaluate("", "return select(2, pcall(transcript.last, 'agent'))"), "assistant") end
  )
end)
