local testing = require "luahook.testing"

describe("steering", function()
  local launch = testing.event("SubagentStart", { agent_id = "a1", agent_type = "Explore" })

  it("shows the tree at the start, and to each subagent", function()
    local project = testing.project()
    for _, name in ipairs { "style.md", "api/errors.md", "api/v2/paging.md" } do
      project:write(".agents/steering/" .. name, "")
    end
    local tree = ":\n  api/\n    errors.md\n    v2/\n      paging.md\n  style.md"
    assert.adds_context(project:run(testing.start()), tree)
    assert.adds_context(project:run(launch), tree)
  end)

  it("cuts a long list short", function()
    local project = testing.project()
    project:shell "mkdir -p .agents/steering && cd .agents/steering && touch $(seq 130)"
    assert.adds_context(project:run(launch), "and 30 more files")
  end)

  it("is silent where there is no such folder", function()
    assert.silent(testing.project():run(testing.start()))
    assert.silent(testing.project():run(launch))
  end)
end)
