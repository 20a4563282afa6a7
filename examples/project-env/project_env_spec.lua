local testing = require "luahook.testing"

describe("project-env", function()
  it("sets the project's variables once, however often the session starts, and none from .env", function()
    local project = testing.project { [".venv/pyvenv.cfg"] = "", [".env"] = "PASSWORD=private" }
    project.env.CLAUDE_ENV_FILE = project:path "~/env.sh"
    assert.silent(project:run(testing.start()))
    assert.silent(project:run(testing.start "resume"))
    local shown = project:shell '. ~/env.sh; echo "$PROJECT_ROOT $VIRTUAL_ENV $PASSWORD"; wc -l <~/env.sh'
    assert.equal(("%s %s \n2\n"):format(project.root, project:path ".venv"), shown.stdout)
  end)

  it("reads the .env files that are named, as text, and reports a broken one", function()
    local project = testing.project { [".env"] = "\239\187\191A='$(x) y'\r\nB=1\r\na.b=1\r\n", broken = "oops!" }
    project:shell(("cp -R %s ~/scripts"):format(testing.quote(project.scripts)))
    project.scripts, project.env.CLAUDE_ENV_FILE = project:path "~/scripts", project:path "~/env.sh"
    local options = '{"options": {"env_files": [".env", ".env.local", "broken"], "variables": {"B": 2}}}'
    project:write("~/scripts/luahook.json", options)
    assert.matches("^project%-env passed over broken:1[^\n]*$", project:run(testing.start()).message)
    assert.equal("$(x) y 2\n", project:shell('. ~/env.sh; echo "$A $B"').stdout)
  end)

  it(
    "tells the user where the client has no env file",
    function() assert.tells_user(testing.project():run(testing.start()), "CLAUDE_ENV_FILE") end
  )
end)
