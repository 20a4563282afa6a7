local testing = require "luahook.testing"

describe("no-verify", function()
  it("refuses a commit that skips the hooks, and no other", function()
    local project = testing.project()
    assert.equal("deny", project:run(testing.bash "make && git commit -nm 'Fix it'").decision)
    assert.silent(project:run(testing.bash "git commit -m 'Explain --no-verify'"))
  end)
end)
