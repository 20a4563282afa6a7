local testing = require "luahook.testing"

describe("open-tasks", function()
  local tasks = "# Plan\r\n- [x] Draft\r\n```\r\n- [ ] An example\r\n```\r\n1. [ ] Ship it \r\n  * [] Tell Sam\r\n"
  local project = testing.project { ["TODO.md"] = tasks }

  it("lists open tasks, and names the session after the first", function()
    local result = project:run(testing.start())
    assert.equal("Open tasks in TODO.md (2):\n- Ship it\n- Tell Sam", result.context)
    assert.equal("Ship it", result.specific.sessionTitle)
  end)

  it("keeps a title that the session has", function()
    local resumed = testing.event("SessionStart", { source = "resume", session_title = "Mine" })
    assert.is_nil(project:run(resumed).specific.sessionTitle)
  end)

  it("watches the two files, with or without tasks", function()
    local empty = testing.project()
    local result = empty:run(testing.start())
    assert.same({ empty:path ".env", empty:path "package.json" }, result.specific.watchPaths)
    assert.is_nil(result.context)
  end)

  it("tells the user of a change to one of them", function()
    local function change(name)
      return testing.event("FileChanged", { file_path = project:path(name), event = "change" })
    end
    assert.tells_user(project:run(change ".env"), ".env changed")
    assert.silent(project:run(change "other"))
  end)
end)
