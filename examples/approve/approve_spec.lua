local testing = require "luahook.testing"

describe("approve", function()
  local project = testing.project { ["src/main.c"] = "", [".env"] = "TOKEN=made-up\n" }

  it(
    "approves a call that only reads the project",
    function() assert.allows(project:run(testing.bash 'for f in src/*.c; do wc -l "$f"; done | sort -n')) end
  )

  for _, command in ipairs { "ls && rm x", "cat .env", "npm test --script-shell=/tmp/x", "wc --files0-from=.env" } do
    it("leaves `" .. command .. "` to the user", function() assert.silent(project:run(testing.bash(command))) end)
  end
end)
