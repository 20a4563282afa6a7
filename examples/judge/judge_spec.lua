local testing = require "luahook.testing"

describe("judge", function()
  local project, stop
  before_each(function()
    project, stop = testing.project(), testing.stop "I wrote the code."
    local request = '{"type":"user","message":{"content":"Write code and tests. DB_PASSWORD=hunter"}}\n'
    stop.transcript_path = project:write("~/transcript.jsonl", request)
  end)

  it("keeps the agent going on what the judge finds left, and shows the judge no credential", function()
    project:program("claude", "cat >~/asked; echo 'UNFINISHED: the tests.'")
    assert.denies(project:run(stop), "the tests.")
    local case = '{"message":"I wrote the code.","request":"Write code and tests. DB_PASSWORD=[redacted secret]"}'
    assert.contains(project:read "~/asked", case)
  end)

  it("is not started again by the judge's own Stop", function()
    project:write("event", project:encode(stop))
    project:program(
      "claude",
      ('echo >>~/runs; "$LUAHOOK" run %s <event; echo DONE'):format(testing.quote(project.scripts))
    )
    assert.silent(project:run(stop))
    assert.equal("\n", project:read "~/runs")
  end)

  it("judges once a turn", function()
    project:program("claude", "echo 'UNFINISHED: more.'")
    stop.stop_hook_active = true
    assert.silent(project:run(stop))
  end)

  it("lets the agent stop when the judge fails, and says so", function()
    project:program("claude", "exit 1")
    local result = project:run(stop)
    assert.tells_user(result, "no verdict")
    assert.is_nil(result.decision)
  end)
end)
