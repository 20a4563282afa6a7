-- What git can bring back is not stored, and restoring changes nothing in git.
local undo = require "spec.undo.support"

local function git_folder(project) return undo.sh(project, "find .git -type f -exec cksum {} + | sort") end

describe("undo in a repository", function()
  it("stores no committed file, and restores it exactly after later commits and checkouts", function()
    local project = undo.project { ["src/a"] = "committed a", ["src/b"] = "committed b" }
    undo.sh(project, "chmod 640 src/a")
    project:repository():write("src/new", "12345")
    local before = undo.tree(project, "src")
    undo.call(project, "rm -r src")
    assert.equal(5, undo.data_bytes(project))
    project:git "commit -qam Remove && git checkout -q --orphan other && git commit -q --allow-empty -m Other"
    local repository = git_folder(project)
    undo.undo(project)
    assert.equal(before, undo.tree(project, "src"))
    assert.equal(repository, git_folder(project))
  end)

  it("brings a removed worktree back as one that git knows", function()
    local project = undo.project({ a = "committed" }):repository()
    undo.sh(project, "git worktree add -q trees/fix && cd trees/fix && echo staged > a && git add a && echo new > b")
    undo.call(project, "git worktree remove --force fix")
    assert.is_nil(project:read "trees/fix/b")
    undo.undo(project)
    assert.equal("## fix\nM  a\n?? b\n", undo.sh(project, "git -C trees/fix status --short --branch"))
  end)

  for what, prepare in pairs {
    ["is only staged"] = "printf 'staged\\n' > a && git add a",
    ["git is told not to look at"] = "git update-index --assume-unchanged a && printf 'local!\\n' > a && git add .",
    ["has other line endings in git"] = "git config core.autocrlf true && rm a && git checkout -q a",
    ["goes through a filter"] = "git config filter.up.smudge 'tr a-z A-Z' && git config filter.up.clean 'tr A-Z a-z' "
      .. "&& echo 'a filter=up' > .gitattributes && rm a && git checkout -q a",
  } do
    it("copies a file that " .. what, function()
      local project = undo.project({ a = "commit\n" }):repository()
      -- git trusts its index only for a file that is older than the index.
      undo.sh(project, prepare .. " && touch -d 2020-01-01 a && git add -A 2>&1 && touch .git/index")
      local before = project:read "a"
      assert.not_equal("commit\n", before)
      undo.call(project, "rm a")
      assert.equal(#before, undo.data_bytes(project))
      undo.undo(project)
      assert.equal(before, project:read "a")
    end)
  end

  for _, command in ipairs { "git reset -q --hard", "git checkout -q -- .", "git restore src" } do
    it("saves only the edits before " .. command, function()
      local project = undo.project({ ["src/a"] = "a", ["src/b"] = "b", [".gitignore"] = "data" }):repository()
      undo.sh(project, "printf edited > src/a && echo untracked > src/c && truncate -s 50G src/data")
      assert.contains(undo.call(project, command).message, "discarded changes to src/a.")
      assert.equal(#"edited", undo.data_bytes(project))
      undo.undo(project)
      assert.equal("edited", project:read "src/a")
    end)
  end

  it("saves what git clean removes, and ignored files only with -x", function()
    local project = undo.project({ [".gitignore"] = "secret" }):repository()
    undo.sh(project, "mkdir d && printf 123 > d/a && printf 12345 > secret")
    undo.call(project, "git clean -qfd")
    assert.equal(3, undo.data_bytes(project))
    undo.call(project, "git clean -qfdx")
    undo.undo(project)
    undo.undo(project)
    assert.same({ "123", "12345" }, { project:read "d/a", project:read "secret" })
  end)

  it("does not count on a repository that the same call deletes", function()
    local project = undo.project({ a = "committed" }):repository()
    undo.prompt(project)
    undo.call(project, "rm -rf .git a")
    undo.undo(project)
    assert.equal("committed", project:read "a")
    assert.equal("", project:git "status --porcelain")
    assert.contains(project:git "log", "First commit")
  end)

  it("does not count on blobs from a repository that has been made anew", function()
    local project = undo.project({ a = "committed" }):repository()
    undo.prompt(project)
    undo.sh(project, "rm -rf .git && git init -q")
    undo.call(project, "rm a")
    undo.undo(project)
    assert.equal("committed", project:read "a")
  end)

  it("puts no old reference into a repository whose deletion was refused", function()
    local project = undo.project({ a = "a" }):repository()
    undo.announce(project, "rm -rf .git")
    project:git "commit -q --allow-empty -m Second && git gc -q"
    local repository = git_folder(project)
    assert.same({ 1, 1 }, { undo.try(project).status, undo.try(project, ".").status })
    assert.equal(repository, git_folder(project))
  end)

  it("says so if git has lost a file's content, and leaves the file alone", function()
    local project = undo.project({ a = "committed" }):repository()
    undo.call(project, "printf new > a")
    undo.sh(project, "rm -rf .git")
    assert.contains(undo.try(project).stdout, "a: git no longer has its content")
    assert.equal("new", project:read "a")
  end)
end)
