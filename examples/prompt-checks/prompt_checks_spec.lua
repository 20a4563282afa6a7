local testing = require "luahook.testing"

describe("prompt-checks", function()
  local project = testing.project()

  it("reminds on the prompts that match", function()
    local result = project:run(testing.prompt "Add a Migration, then deploy")
    assert.adds_context(result, "add a new one")
    assert.adds_context(result, "changelog")
  end)

  it("blocks a prompt with a credential, without repeating it", function()
    local result = project:run(testing.prompt("Push with ghp_" .. ("a1B2"):rep(9)))
    assert.denies(result, "GitHub token")
    assert.is_true(result.specific.suppressOriginalPrompt)
    assert.is_nil(result.stdout:find "a1B2")
  end)

  it("is silent otherwise", function() assert.silent(project:run(testing.prompt "Read the token from $TOKEN")) end)
end)
