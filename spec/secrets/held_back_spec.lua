local secrets = require "spec.secrets.support"
local testing = require "luahook.testing"

local KEY, OTHER = secrets.KEY, secrets.OTHER

describe("text that no hook can change", function()
  local project
  before_each(
    function()
      project = secrets.project(
        { "PostToolUseFailure/secrets.lua", "PostToolBatch/secrets.lua", "UserPromptSubmit/secrets.lua" },
        { [".env"] = "API_KEY=" .. KEY, ["my app/a.py"] = KEY, ["b.py"] = OTHER, ["~/other/.env"] = "TOKEN=" .. OTHER }
      )
    end
  )

  local function fail(id, text)
    return project:run(testing.event("PostToolUseFailure", { tool_name = "Bash", tool_use_id = id, error = text }))
  end

  local function batch(id)
    local calls = { { tool_use_id = id } }
    return project:run(testing.event("PostToolBatch", { tool_calls = calls }))
  end

  it("ends the turn of the agent whose failed call printed a secret, once", function()
    assert.tells_user(fail("one", "Exit code 1\n" .. KEY), "the value of API_KEY")
    assert.tells_user(fail("two", KEY))
    assert.silent(fail("three", OTHER))
    assert.silent(batch "three")
    assert.equal("", project:shell("grep -rl " .. KEY .. " ~").stdout)
    for _, id in ipairs { "one", "two" } do
      local answer = batch(id).answer
      assert.is_false(answer.continue)
      assert.contains(answer.stopReason, "API_KEY")
      assert.silent(batch(id))
    end
  end)

  it("drops a background task's report that holds a secret", function()
    local report = "<task-notification>\n<event>key: %s</event>\n</task-notification>"
    local result = project:run(testing.prompt(report:format(KEY)))
    assert.denies(result, "key: [redacted API_KEY]")
    assert.is_true(result.specific.suppressOriginalPrompt)
    assert.silent(project:run(testing.prompt(report:format(OTHER))))
  end)

  it("holds back a prompt that attaches a secret", function()
    for _, prompt in ipairs {
      "@.env",
      "Is @./.env right?",
      "See @.env.",
      "@.env#L1-2",
      '@"my app/a.py"',
      "@my\\ app/a.py",
    } do
      assert.denies(project:run(testing.prompt(prompt)), "holds the value of API_KEY")
    end
    assert.denies(project:run(testing.prompt "@b.py and @~/other/.env"), "holds the value of TOKEN")
  end)

  it("holds back a prompt into which Gemini CLI has put a secret, whatever the mention", function()
    local prompt = "See @my\n--- Content from referenced files ---\nContent from @my:\n%s\n--- End of content ---"
    assert.denies(project:run(testing.prompt(prompt:format(KEY))), "holds the value of API_KEY")
    assert.silent(project:run(testing.prompt(prompt:format "@.env")))
  end)

  it("lets other prompts pass", function()
    for _, prompt in ipairs { "Read .env", "@b.py @missing @ @# @~ @my", "me@.env", "Use " .. KEY } do
      assert.silent(project:run(testing.prompt(prompt)))
    end
  end)
end)
