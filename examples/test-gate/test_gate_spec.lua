local testing = require "luahook.testing"

describe("test-gate", function()
  local project
  before_each(function()
    project = testing.project({ code = "" }):repository()
    project:program("make", 'echo run >>~/runs; grep -q good code || { echo "1 test failed"; exit 2; }')
    project:write("mine", "the user's own change")
    assert.silent(project:run(testing.prompt "Go"))
  end)
  local function edit(path, content)
    project:write(path, content)
    assert.silent(project:run(testing.tool("Edit", { file_path = path }, { filePath = path })))
  end
  local stop_again = testing.event("Stop", { stop_hook_active = true })

  it("runs nothing when no file of the project was edited", function()
    edit("~/notes", "")
    assert.silent(project:run(testing.stop()))
    assert.is_nil(project:read "~/runs")
  end)

  it("blocks until the tests pass, and then rests", function()
    edit("code", "bad")
    assert.denies(project:run(testing.stop()), "1 test failed")
    assert.denies(project:run(stop_again), "1 test failed")
    edit("code", "good")
    assert.silent(project:run(stop_again))
    assert.silent(project:run(testing.stop()))
    assert.equal("run\nrun\nrun\n", project:read "~/runs")
  end)

  it("notices an edit made through the shell", function()
    project:shell "echo bad >code"
    assert.denies(project:run(testing.stop()), "1 test failed")
  end)

  it("lets go after three blocks, and does not bring it up on the next prompt", function()
    edit("code", "bad")
    for _ = 1, 3 do
      assert.denies(project:run(stop_again))
    end
    assert.tells_user(project:run(stop_again), "max_blocks")
    assert.silent(project:run(testing.stop()))
  end)
end)
