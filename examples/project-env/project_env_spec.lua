local testing = require "luahook.testing"

describe("project-env", function()
  it("sets the project's variables once, however often the session starts, and none from .env", function()
    local project = testing.project { [".venv/pyvenv.cfg"] = "", [".env"] = "PASSWORD=private" }
    project.env.CLAUDE_ENV_FILE = project:path "~/env.sh"
    assert.silent(project:run(testing.start()))
    assert.silent(project:run(testing.start "resume"))
    local shown = project:shell '. ~/env.sh; echo "$APP_ENV $PROJECT_ROOT $VIRTUAL_ENV $PASSWORD"; wc -l <~/env.sh'
    assert.equal(("development %s %s \n3\n"):format(project.root, project:path ".venv"), shown.stdout)
  end)

  it(
    "tells the user where the client has no env file",
    function() assert.tells_user(testing.project():run(testing.start()), "CLAUDE_ENV_FILE") end
  )
end)
