local support = require "spec.support"
local testing = require "luahook.testing"

local function project(files)
  local made = testing.project(files)
  made.scripts = support.root .. "/scripts"
  return made
end

describe("the starter briefing", function()
  it("is silent where there is nothing to say", function() assert.silent(project():run(testing.start())) end)

  it("gives the branch, its distance from upstream, changes, commits and open tasks", function()
    local app = project({ ["TODO.md"] = "- [ ] Ship it\n- [x] Plan it\n```\n- [ ] An example\n```\n" }):repository()
    app:git "checkout -q -b topic --track main && git commit -q --allow-empty -m 'Add a topic'"
    app:write("new.c", "")
    app:write("~/.claude/tasks.md", "  * [ ] Water the plants\n")
    local expected = {
      "On branch topic, 1 ahead of and 0 behind main.",
      "Changed files (1):",
      "  ?? new.c",
      "Recent commits:",
      "  HASH Add a topic",
      "  HASH First commit",
      "Open tasks in TODO.md (1):",
      "  Ship it",
      "Open tasks in ~/.claude/tasks.md (1):",
      "  Water the plants",
    }
    assert.equal(table.concat(expected, "\n"), (app:run(testing.start()).context:gsub(("%x"):rep(7), "HASH")))
  end)

  it("reads a TODO.md as Windows saves it, or says why not", function()
    local result = project({ ["TODO.md"] = "\239\187\191- [ ] One\r\n\r\n- [ ] Two\r\n" }):run(testing.start())
    assert.equal("Open tasks in TODO.md (2):\n  One\n  Two", result.context)
    assert.adds_context(project({ ["TODO.md"] = "\255\254-\0" }):run(testing.start()), "UTF-16")
  end)

  it("knows an open task in each usual spelling", function()
    for _, start in ipairs { "- [] ", "[ ] ", "1. [ ] ", "12) [ ] ", "-[ ] ", "\t+ [  ]\t", "-\u{A0}[\u{A0}]\u{A0}" } do
      local result = project({ ["TODO.md"] = start .. "Ship it\n" }):run(testing.start())
      assert.equal("Open tasks in TODO.md (1):\n  Ship it", result.context, start)
    end
  end)

  it("takes nothing else for an open task", function()
    local text = "1. [x] Done\n[X] Done\n- [](link) Text\n- [ ] \nlist = [] here\n~~~\n[ ] Code\n~~~\n"
    assert.silent(project({ ["TODO.md"] = text }):run(testing.start()))
  end)

  it("lists no changes beside a bare repository, but does in its work trees", function()
    local app = project({ file = "" }):repository()
    app:git "clone -q --bare . .bare && rm -rf .git file && echo 'gitdir: ./.bare' >.git"
    local context = app:run(testing.start()).context
    assert.contains(context, "the repository is bare")
    assert.is_not.contains(context, "Changed files")
    app:git "worktree add -q main && touch main/new.c"
    local inside = testing.event("SessionStart", { source = "startup", cwd = app:path "main" })
    assert.adds_context(app:run(inside), "Changed files (1):\n  ?? new.c")
  end)

  it("stays under 2,000 characters with 10,000 changed files and everything else too long", function()
    local long = ("é\1😀"):rep(25)
    local tasks = ("- [ ] " .. long .. long .. "\n"):rep(500)
    local app = project({ ["TODO.md"] = tasks, ["~/.claude/tasks.md"] = tasks }):repository()
    app:git("branch -m " .. ("b"):rep(200) .. " && git checkout -q --track -b " .. ("c"):rep(200))
    for _ = 1, 5 do
      app:git("commit -q --allow-empty -m " .. ("s"):rep(500))
    end
    app:shell(("seq 10000 | sed 's/^/%s/' | xargs touch"):format(long))
    local context = app:run(testing.start()).context
    assert.contains(context, "Changed files (10000)")
    assert.is_true(utf8.len(context) + select(2, context:gsub("😀", "")) < 2000)
    assert.is_nil(context:find "\1")
  end)

  it("never passes a broken repository off as clean", function()
    local app = project({ file = "" }):repository()
    app:write(".git/index", "rubbish")
    assert.adds_context(app:run(testing.start()), "The git status is unknown")
  end)
end)
