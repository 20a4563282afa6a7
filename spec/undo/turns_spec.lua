-- The checkpoint at each prompt, and `luahook undo --turn`.
local testing = require "luahook.testing"
local undo = require "spec.undo.support"

describe("a checkpoint", function()
  it("covers edited, untracked and ignored files against programs that luahook cannot read", function()
    local project = undo.project({ clean = "clean", edited = "old", [".gitignore"] = "*.db" }):repository()
    undo.sh(project, "printf edit > edited && printf note > untracked && printf rows > app.db")
    local before = undo.tree(project)
    undo.prompt(project)
    assert.equal(12, undo.data_bytes(project))
    undo.sh(project, "echo x | tee clean edited app.db && rm untracked && mkdir -p new/deep && echo x > new/deep/f")
    local hint = undo.try(project)
    assert.contains(hint.stdout, "app.db")
    assert.contains(hint.stderr, "--turn")
    local damaged = undo.tree(project)
    local back = undo.undo(project, "--turn"):match "luahook undo (%-%-id %d+)"
    assert.equal(before, undo.tree(project))
    undo.undo(project, back)
    assert.equal(damaged, undo.tree(project))
  end)

  it("stores an unchanged file once, and adds no record if nothing has changed", function()
    local project = undo.project { a = "12345", b = "1" }
    undo.prompt(project)
    undo.prompt(project)
    assert.equal(1, #undo.list(project).saved)
    project:write("b", "22")
    undo.prompt(project)
    undo.call(project, "rm a b")
    assert.equal(8, undo.data_bytes(project))
  end)

  it("starts no git when nothing has changed", function()
    local project = undo.project({ a = "a" }):repository()
    project:write("untracked", "u")
    undo.prompt(project)
    project:program("git", "touch ~/started")
    undo.prompt(project)
    assert.is_nil(project:read "~/started")
  end)

  it("keeps what a turn changed after the next prompt", function()
    local project = undo.project { ["app.db"] = "rows", other = "old" }
    undo.prompt(project)
    project:write("app.db", "lost")
    undo.prompt(project)
    project:write("other", "new")
    undo.undo(project, "--id " .. undo.list(project).saved[2].id)
    assert.same({ "rows", "new" }, { project:read "app.db", project:read "other" })
  end)

  it("is not moved by a notification that the client sends itself", function()
    local project = undo.project { a = "old" }
    undo.prompt(project)
    project:write("a", "new")
    undo.send(project, testing.prompt "<task-notification>done</task-notification>")
    undo.undo(project, "--turn")
    assert.equal("old", project:read "a")
  end)

  it("leaves out by-products, but not work in a folder of such a name", function()
    local files = { ["build/script"] = "old", ["src/bin/main"] = "old", [".gitignore"] = "dist\nnode_modules" }
    local project = undo.project(files):repository()
    undo.sh(project, "mkdir -p dist build/node_modules && echo x | tee dist/a build/node_modules/b")
    undo.prompt(project)
    assert.same({ dist = "by_product", ["build/node_modules"] = "by_product" }, undo.left_out(project))
    undo.sh(project, "printf new | tee build/script src/bin/main dist/a dist/b")
    undo.undo(project, "--turn")
    assert.equal("oldoldnewnew", undo.sh(project, "cat build/script src/bin/main dist/a dist/b"))
  end)

  it("asks a nested repository about its own folders", function()
    local project = undo.project({ [".gitignore"] = "inner" }):repository()
    project:write("inner/build/script", "old")
    undo.sh(project, "cd inner && git init -q && git add .")
    undo.prompt(project)
    assert.same({}, undo.left_out(project))
  end)

  it("lets small new work displace bulk that it had stored", function()
    local project = undo.project { bulk = ("b"):rep(250000) }
    undo.undo(project, "--max-size 1M")
    undo.prompt(project)
    project:write("work", ("w"):rep(50000))
    undo.prompt(project)
    assert.same({ bulk = "too_large" }, undo.left_out(project))
  end)

  it("takes little of a project whose data cannot fit anyway", function()
    local project = undo.project { work = "work" }
    undo.sh(project, "seq 20 | xargs truncate -s 100M")
    undo.prompt(project)
    assert.equal(4, undo.data_bytes(project))
  end)

  it("lists what is too large, and --turn owns up if that has changed", function()
    local project = undo.project { small = "old" }
    undo.sh(project, "truncate -s 50G huge")
    undo.prompt(project)
    assert.contains(undo.undo(project, "--list"), "left out: huge (too large)")
    project:write("small", "new")
    undo.undo(project, "--turn")
    undo.sh(project, "mv huge renamed")
    local output = undo.try(project, "--turn")
    assert.equal(1, output.status)
    assert.contains(output.stdout, "renamed: what is there now could not be saved")
    assert.contains(output.stdout, "left out: huge")
    assert.equal("renamed\nsmall\n", undo.sh(project, "ls"))
  end)

  it("leaves out a folder with too many files, and --turn removes none of them", function()
    local project = undo.project { ["src/a"] = "old" }
    undo.sh(project, "mkdir many && cd many && seq 25001 | xargs touch")
    undo.prompt(project)
    assert.same({ many = "too_many" }, undo.left_out(project))
    undo.sh(project, "echo new > src/a")
    undo.undo(project, "--turn")
    assert.same({ "old", "25001\n" }, { project:read "src/a", undo.sh(project, "ls many | wc -l") })
  end)

  it("leaves other work trees and new repositories alone", function()
    local project = undo.project({ a = "old" }):repository()
    project:git "worktree add -q trees/other"
    undo.prompt(project)
    undo.sh(project, "printf theirs > trees/other/a && git clone -q . new/clone && echo x > new/file")
    undo.undo(project, "--turn")
    assert.same({ "theirs", "old" }, { project:read "trees/other/a", project:read "new/clone/a" })
    assert.is_nil(project:read "new/file")
  end)

  it("works in the home folder, less the store and what programs keep there", function()
    local project = undo.project { ["~/notes/a"] = "old", ["~/.bashrc"] = "old", ["~/.browser/session"] = "old" }
    project.root, project.env.CLAUDE_PROJECT_DIR = project.home, project.home
    project.env.XDG_STATE_HOME = project.home .. "/state"
    undo.prompt(project)
    undo.prompt(project)
    assert.same({ [".browser"] = "excluded", ["state/luahook"] = "excluded" }, undo.left_out(project))
    undo.sh(project, "printf new | tee notes/a .bashrc .browser/session")
    undo.undo(project, "--turn")
    assert.equal("oldoldnew", undo.sh(project, "cat notes/a .bashrc .browser/session"))
  end)
end)
