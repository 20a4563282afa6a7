local testing = require "luahook.testing"

describe("lessons", function()
  local project
  before_each(function() project = testing.project():repository() end)
  local function learn(message) assert.silent(project:run(testing.stop(message))) end
  local function recall(prompt, session)
    local context = project:run(testing.event("UserPromptSubmit", { prompt = prompt, session_id = session })).context
    return context and context:match "\n(.*)"
  end

  it("brings a marked lesson back on a prompt that shares its words, once a session", function()
    learn "All done.\n\n**Lesson:** Run migrations before the seed script.\r\nBye."
    assert.is_nil(recall("What is the time?", "next"))
    assert.equal("- Run migrations before the seed script.", recall("Fix the SEED data", "next"))
    assert.is_nil(recall("Fix the seed data", "next"))
    assert.truthy(recall("Fix the seed data", "later"))
  end)

  it("falls back on a sentence that gives a cause, and keeps nothing else", function()
    learn "The parser is done."
    learn "I fixed the parser. The root cause was a BOM in parser.json. Tests pass."
    assert.equal("- The root cause was a BOM in parser.json.", recall "parser")
  end)

  it("gives the best three, with rare words first, and no lesson twice", function()
    for _, subject in ipairs { "redis", "one", "two", "two", "three" } do
      learn("Lesson: tests need " .. subject)
    end
    assert.equal("- tests need redis\n- tests need three\n- tests need two", recall "Why do the redis tests hang?")
  end)

  it("stores no credential, and nothing in the project", function()
    learn "Lesson: the database wants DB_PASSWORD=hunter to start."
    assert.equal("- the database wants DB_PASSWORD=[redacted secret] to start.", recall "database")
    assert.equal("", project:shell("grep -r hunter ~; git status --short").stdout)
  end)

  it("says at the start what changed since last time", function()
    assert.is_nil(project:run(testing.start()).context:find "since")
    project:git "commit -q --allow-empty -m 'Add a cache'"
    learn "Lesson: the cache needs warming."
    local news = "commits since last time:\n%- %x+ Add a cache\nLatest lessons since last time:\n%- the cache needs"
    assert.matches(news, project:run(testing.start()).context)
    assert.is_nil(project:run(testing.start()).context:find "since")
  end)
end)
