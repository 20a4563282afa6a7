local testing = require "luahook.testing"

describe("approve-listed", function()
  local project = testing.project()

  it(
    "approves a compound command whose parts are all listed",
    function() assert.allows(project:run(testing.bash "cd src && npm test 2>&1 | tail -20; git status --short")) end
  )

  for _, command in ipairs {
    "ls && rm x",
    "ls $(rm x)",
    "ls > x",
    "PATH=. ls",
    "./ls",
    "npm publish",
    "npm test --script-shell=/tmp/x",
    "npm test --script-shell /tmp/x",
    "wc --files0-from=.env",
    "ls && wc --files0=.env",
    "cd /tmp && npm test",
  } do
    it("leaves `" .. command .. "` to the user", function() assert.silent(project:run(testing.bash(command))) end)
  end
end)
