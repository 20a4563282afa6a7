local testing = require "luahook.testing"

describe("redact", function()
  local project = testing.project()
  local token = "ghp_" .. ("a1B2"):rep(9)

  it("redacts a command's output, and keeps the rest of the response", function()
    local result = project:run(testing.bash("env", "HOME=/home/me\nDB_PASSWORD=hunter\n" .. token))
    local stdout = "HOME=/home/me\nDB_PASSWORD=[redacted secret]\n[redacted GitHub token]"
    assert.same({ stdout = stdout, stderr = "", interrupted = false }, result.output)
  end)

  it("redacts a file that was read, and what an MCP tool returns", function()
    local read = testing.tool("Read", { file_path = "a" }, { type = "text", file = { content = token, numLines = 1 } })
    assert.same({ content = "[redacted GitHub token]", numLines = 1 }, project:run(read).output.file)
    local blocks = testing.tool("mcp__notes__get", {}, { { type = "text", text = token } })
    assert.same({ { type = "text", text = "[redacted GitHub token]" } }, project:run(blocks).output)
    assert.equal("[redacted GitHub token]", project:run(testing.tool("mcp__notes__get", {}, token)).output)
  end)

  it("is silent on other output", function() assert.silent(project:run(testing.bash("ls", "a b"))) end)

  it("ends the turn when a failed call has printed one", function()
    local failure = testing.event("PostToolUseFailure", { tool_name = "Bash", tool_use_id = "a", error = token })
    local function batch(id) return testing.event("PostToolBatch", { tool_calls = { { tool_use_id = id } } }) end
    assert.tells_user(project:run(failure), "GitHub")
    assert.silent(project:run(batch "b"))
    assert.is_false(project:run(batch "a").answer.continue)
  end)
end)
