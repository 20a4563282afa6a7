local testing = require "luahook.testing"

describe("test-gate", function()
  local project
  before_each(function()
    project = testing.project({ code = "", Makefile = "test:\n" }):repository()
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

  it("notices a command's edit outside a repository, and runs the tests of the part that it is in", function()
    project = testing.project { ["web/package.json"] = '{"scripts": {"test": "x"}}', ["web/yarn.lock"] = "" }
    project:program("yarn", 'echo "$* in ${PWD##*/}, CI=$CI"; exit 1')
    project:run(testing.bash("cd web && sed -i s/a/b/ a.js b.js", ""))
    assert.denies(project:run(testing.stop()), "run test in web, CI=true")
  end)

  it("says once what it runs", function()
    edit("code", "good")
    assert.tells_user(project:run(testing.stop()), "runs `make test`")
    edit("code", "good too")
    assert.silent(project:run(testing.stop()))
  end)

  it("says once that it found nothing", function()
    project = testing.project()
    edit("code", "")
    assert.tells_user(project:run(testing.stop()), "found no test command")
    edit("code", "")
    assert.silent(project:run(testing.stop()))
  end)

  it("takes the command that the options name", function()
    project:shell(("cp -R %s ~/scripts"):format(testing.quote(project.scripts)))
    project.scripts = project:path "~/scripts"
    for _, test in ipairs { '"echo mine && false"', '["sh", "-c", "echo mine; false"]' } do
      project:write("~/scripts/luahook.json", ('{"options": {"test": %s}}'):format(test))
      edit("code", "good")
      assert.denies(project:run(testing.stop()), "stop.\nmine")
    end
  end)

  it("notices an edit that no call's effects show", function()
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
