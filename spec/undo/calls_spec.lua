-- What is saved before a call, and how `luahook undo` brings it back.
local cli = require "spec.cli.support"
local support = require "spec.support"
local testing = require "luahook.testing"
local undo = require "spec.undo.support"

describe("undo of a call", function()
  it("brings back bytes, modes, times, links, empty folders and odd names", function()
    local project = undo.project {
      ["d/plain"] = "text\0more",
      ["d/empty"] = "",
      ["d/new\nline *'\"\\"] = "odd",
      ["d/\xff\xfe/-rf"] = "not UTF-8",
      ["d/locked/inner"] = "inside",
      ["d/large"] = ("0123456789"):rep(100000),
    }
    undo.sh(project, "mkdir d/hollow && ln -s plain d/link && ln -s /nowhere d/dangling && ln d/plain d/twin")
    undo.sh(project, "chmod 4751 d/plain && chmod 400 d/large && chmod 710 d/hollow && chmod 750 d/locked")
    undo.sh(project, "touch -h -d '1960-02-03 04:05:06.123456789' d/link d/plain d/hollow d")
    local before = undo.tree(project, "d")
    undo.call(project, "rm -rf d")
    assert.contains(undo.undo(project), "before `rm -rf d`")
    assert.equal(before, undo.tree(project, "d"))
  end)

  for _, command in ipairs {
    "echo new > d/a",
    "echo more >> d/a",
    "sed -i s/old/new/ d/a",
    "cp d/b d/a",
    "mv d/b d/a",
    "chmod 600 d/a",
    "rm d/*",
    "find d -name 'a*' -delete",
    "echo through > link",
    "mv d moved && rm -r moved",
    "rm -r d && mkdir d && echo new > d/a",
    "rm -r d && echo file > d",
    "rm d/a && mkdir -p d/a/inner",
  } do
    it("takes back " .. command, function()
      local project = undo.project { ["d/a"] = "old a", ["d/b"] = "old b" }
      undo.sh(project, "ln -s d/a link")
      local before = undo.tree(project, "d/a d/b link")
      undo.call(project, command)
      undo.undo(project)
      assert.equal(before, undo.tree(project, "d/a d/b link"))
    end)
  end

  for _, command in ipairs {
    "find -L d -name '*.txt' -delete",
    "find d -follow -type f -exec rm {} +",
    "find -H d/link -type f -delete",
    "find d -name '*.lnk' -exec truncate -s 0 {} +",
  } do
    it("takes back what lies behind a link for " .. command, function()
      local project = undo.project { ["d/a.txt"] = "a", ["~/near/b.txt"] = "b", ["~/far/c.txt"] = "c" }
      undo.sh(project, "ln -s ~/near d/link && ln -s ~/far ~/near/on && ln -s ~/far/c.txt d/c.lnk")
      local before = undo.sh(project, "cat d/a.txt ~/near/b.txt ~/far/c.txt")
      undo.call(project, command)
      assert.not_equal(before, project:shell("cat d/a.txt ~/near/b.txt ~/far/c.txt").stdout)
      undo.undo(project)
      assert.equal(before, undo.sh(project, "cat d/a.txt ~/near/b.txt ~/far/c.txt"))
    end)
  end

  it("goes behind links only where the call does, and round a loop only once", function()
    local project = undo.project { ["d/a"] = "a", ["~/near/b"] = "b", ["~/far/c"] = "c" }
    undo.sh(project, "ln -s ~/near d/link && ln -s ~/far ~/near/on && ln -s ~/near ~/far/back")
    undo.sh(project, "truncate -s 50G ~/far/huge")
    for _, command in ipairs { "find d -delete", "rm -r d", "find -H d -delete", "find -L d -name c -delete" } do
      assert.equal("", undo.announce(project, command).stdout, command)
    end
    for _, command in ipairs { "find -L d -delete", "fd -L huge d -x rm {}" } do
      assert.contains(undo.announce(project, command).reason, "far/huge (50 GB, too large)")
    end
  end)

  it("brings back many files, which several threads have listed and copied", function()
    local project = undo.project()
    undo.sh(project, "for d in $(seq 70); do mkdir -p d/$d/in && seq $d $((d + 19)) | split -l 1 - d/$d/in/; done")
    local before = undo.tree(project, "d")
    undo.call(project, "rm -r d")
    undo.undo(project)
    assert.equal(before, undo.tree(project, "d"))
  end)

  local as_user = "unshare --user --map-user=1000 --map-group=1000 "
  local it_as_user = testing.project():shell(as_user .. "true").status == 0 and it or pending

  it_as_user(
    "restores into read-only folders for someone who is not root, and asks about what they cannot read",
    function()
      local project = undo.project { ["d/locked/a"] = "old", ["e/closed/b"] = "b" }
      undo.sh(project, "chmod 444 d/locked/a && chmod 555 d/locked d && chmod 0 e/closed")
      local before = undo.tree(project, "d")
      undo.prompt(project)
      undo.sh(project, "chmod -R u+w d && rm d/locked/a && mkdir d/new && touch d/new/c && chmod -R a-w d")
      undo.sh(project, as_user .. '"$LUAHOOK" undo d')
      assert.equal("old", project:read "d/locked/a")
      project:shell(as_user .. '"$LUAHOOK" undo --turn')
      assert.equal(before, undo.tree(project, "d"))
      local output =
        project:shell(as_user .. '"$LUAHOOK" run ' .. project.scripts, project:encode(testing.bash "rm -r e"))
      assert.contains(output.stdout, "could not save e/closed (it cannot be read)")
    end
  )

  it("takes back the Write tool, also outside the project", function()
    local project = undo.project { ["~/notes"] = "old" }
    undo.send(project, testing.write("~/notes", "new"))
    project:write("~/notes", "new")
    undo.undo(project)
    assert.equal("old", project:read "~/notes")
  end)

  it("goes one call further back each time, and then says that none is left", function()
    local project = undo.project { a = "one" }
    undo.call(project, "printf two > a")
    undo.call(project, "printf new > b")
    undo.call(project, "rm a")
    undo.undo(project)
    assert.equal("two", project:read "a")
    undo.undo(project)
    assert.same({ "one", "new" }, { project:read "a", project:read "b" })
    local last = undo.try(project)
    assert.equal(1, last.status)
    assert.contains(last.stderr, "no call here is left to undo")
  end)

  it("can itself be undone", function()
    local project = undo.project { a = "old", ["d/b"] = "old" }
    undo.call(project, "rm -r d; printf new > a")
    undo.undo(project, undo.undo(project):match "luahook undo (%-%-id %d+)")
    assert.equal("new", project:read "a")
    assert.equal("a\n", undo.sh(project, "ls"))
  end)

  it("puts back, for a path, the latest version that differs and nothing else", function()
    local project = undo.project { a = "one", ab = "kept", ["d/c"] = "one" }
    undo.call(project, "printf two > a; printf two > ab; rm -r d")
    undo.call(project, "printf three > a")
    undo.announce(project, "rm a")
    undo.undo(project, "a d/")
    assert.same({ "two", "two", "one" }, { project:read "a", project:read "ab", project:read "d/c" })
    undo.undo(project, "a")
    assert.equal("three", project:read "a")
    assert.contains(undo.try(project, "a never").stderr, "never has no other saved version")
    assert.equal("three", project:read "a")
  end)

  it("says what a folder still lacks, where its latest version is only a part of it", function()
    local project = undo.project { ["d/a"] = "a", ["d/b"] = "b" }
    undo.prompt(project)
    undo.call(project, "rm d/a")
    undo.sh(project, "rm d/b")
    assert.matches("still missing[^\n]*\n  d/b\n$", undo.undo(project, "d"))
    assert.is_nil(undo.undo(project, "d/b"):find "still missing")
  end)

  it("takes back a write through one hard link under the file's other names too", function()
    local project = undo.project { ["d/a"] = "old", ["d/e/other"] = "other" }
    undo.sh(project, "ln d/a d/e/twin && ln d/e/other d/pair")
    local names = "d/a d/e/twin d/e/other d/pair"
    local before = undo.tree(project, names)
    undo.call(project, "echo new > d/a")
    local damaged = undo.tree(project, names)
    local back = undo.undo(project):match "luahook undo (%-%-id %d+)"
    assert.equal(before, undo.tree(project, names))
    undo.undo(project, back)
    assert.equal(damaged, undo.tree(project, names))
  end)

  it("works from a subfolder, and never for another project", function()
    local project = undo.project { ["d/a"] = "old", ["~/other/b"] = "" }
    undo.call(project, "rm d/a")
    assert.equal(1, project:shell('cd ~/other && "$LUAHOOK" undo').status)
    undo.sh(project, 'cd d && "$LUAHOOK" undo')
    assert.equal("old", project:read "d/a")
  end)

  it("follows no link out of its place", function()
    local project = undo.project { ["d/a"] = "old", b = "old", ["~/outside/a"] = "theirs", ["~/outside/b"] = "theirs" }
    undo.call(project, "rm d/a b")
    undo.sh(project, "rmdir d && ln -s ~/outside d && ln -s ~/outside/b b")
    local outside = undo.tree(project, "~/outside")
    assert.contains(undo.try(project).stdout, "d/a: a folder above it has become a link")
    assert.equal("old", project:read "b")
    assert.equal(outside, undo.tree(project, "~/outside"))
  end)

  it("replaces a link that has taken a deleted folder's place, though the same files lie behind it", function()
    local project = undo.project { ["d/a"] = "old" }
    undo.sh(project, "cp -a d ~/copy")
    local before = undo.tree(project, "d")
    undo.call(project, "rm -r d")
    undo.sh(project, "ln -s ~/copy d")
    undo.undo(project)
    assert.equal(before, undo.tree(project, "d"))
    assert.equal("old", project:read "~/copy/a")
  end)

  it("takes back all the files of a patch at once, with no event after the deletion", function()
    local project = undo.project { a = "old a", b = "old b" }
    local patch = "*** Begin Patch\n*** Delete File: a\n*** Update File: b\n@@\n-old b\n+new\n*** End Patch\n"
    local result = undo.send(project, testing.tool("apply_patch", { command = patch }), { flags = "--client codex" })
    assert.equal("luahook: this patch deletes a. `luahook undo --id 1` brings it back.", result.message)
    undo.sh(project, "rm a; echo new > b")
    undo.undo(project)
    assert.same({ "old a", "old b" }, { project:read "a", project:read "b" })
  end)
end)

describe("a renamed project", function()
  local function rename(project, from, to)
    undo.sh(project, ("mv %s %s"):format(testing.quote(from), testing.quote(to)))
    project.root = to .. project.root:sub(#from + 1)
    project.env.CLAUDE_PROJECT_DIR = project.root
  end

  it("keeps its calls and its checkpoint, with what git has, and nothing returns to the old place", function()
    local project = undo.project({ tracked = "t", ["~/outside"] = "o" }):repository()
    undo.sh(project, "printf note > untracked && printf rows > app.db")
    undo.prompt(project)
    undo.call(project, "rm tracked untracked ~/outside")
    project:write("app.db", "lost")
    project:write("new", "new")
    local old = project.root
    rename(project, old, old .. "-renamed")
    assert.equal(2, #undo.list(project).saved)
    undo.undo(project)
    assert.equal("tnoteo", undo.sh(project, "cat tracked untracked ~/outside"))
    undo.undo(project, "--turn")
    assert.same({ "rows" }, { project:read "app.db", project:read "new" })
    assert.equal(1, project:shell("test -e " .. testing.quote(old)).status)
  end)

  it("is found from outside by a path, also where the repository above it was renamed", function()
    local project = undo.project({ ["web/a"] = "a" }):repository()
    local top = project.root
    project.root, project.env.CLAUDE_PROJECT_DIR = top .. "/web", top .. "/web"
    undo.call(project, "rm a")
    rename(project, top, top .. "-renamed")
    undo.sh(project, 'cd && "$LUAHOOK" undo ' .. testing.quote(project:path "a"))
    assert.equal("a", project:read "a")
  end)

  it("is not taken for a copy of itself", function()
    local project = undo.project { a = "a" }
    undo.call(project, "rm a")
    assert.equal(1, project:shell('cp -a . ~/copy && cd ~/copy && "$LUAHOOK" undo').status)
  end)
end)

describe("extended attributes #attributes", function()
  local function set(project, paths, value) undo.sh(project, ("setfattr -n user.tag -v %s %s"):format(value, paths)) end
  local function all(project, paths) return undo.sh(project, "getfattr -d -m - -e hex " .. paths) end

  it("come back on small, large, empty and committed files, and on folders", function()
    local project = undo.project({ ["d/tracked"] = "t" }):repository()
    undo.sh(project, "cd d && echo x > small && seq 99999 > large && touch empty")
    local paths = "d d/tracked d/small d/large d/empty"
    set(project, paths, "0x610062")
    undo.sh(project, "setfattr -n user.flag d/small && chmod 444 d/small && git status")
    local before = all(project, paths)
    undo.call(project, "rm -rf d")
    undo.undo(project)
    assert.equal(before, all(project, paths))
  end)

  it("come back from a checkpoint that reused an earlier one, where only they have changed", function()
    local project = undo.project { a = "a", b = "b" }
    set(project, "a", "red")
    local before = all(project, "a")
    undo.prompt(project)
    project:write("b", "new")
    undo.prompt(project)
    set(project, "a", "blue")
    undo.undo(project, "--turn")
    assert.equal(before, all(project, "a"))
  end)
end)

describe("a refused call", function()
  it("keeps the bytes that it saw, whatever is written in place later", function()
    local project = undo.project { a = "first", large = ("1"):rep(300000) }
    undo.announce(project, "rm a large")
    undo.sh(project, "printf later | dd of=a conv=notrunc && printf 2 | dd of=large conv=notrunc")
    assert.equal(1, undo.try(project).status)
    assert.equal("later", project:read "a")
    undo.undo(project, "a large")
    assert.same({ "first", "11" }, { project:read "a", project:read("large"):sub(1, 2) })
  end)

  it("lends no old bytes to a later call, even with the same size and time", function()
    local project = undo.project { a = "first", unchanged = "same" }
    undo.announce(project, "rm a unchanged")
    undo.sh(project, "touch -r a ~/time && printf later > a && touch -r ~/time a")
    undo.call(project, "rm a unchanged")
    undo.undo(project)
    assert.equal("later", project:read "a")
  end)

  it("is passed over in a session that reports its calls, as is a call that changed nothing", function()
    local project = undo.project { a = "old", b = "old", c = "old" }
    undo.call(project, "rm a")
    undo.call(project, "test -e a && echo new > c; true")
    undo.announce(project, "echo new > b")
    undo.sh(project, "printf mine | tee b c")
    undo.undo(project)
    assert.same({ "old", "mine", "mine" }, { project:read "a", project:read "b", project:read "c" })
  end)

  it("is not mistaken for one that runs in the background", function()
    local project = undo.project { a = "old" }
    local input = { command = "sleep 9; rm a", run_in_background = true }
    undo.send(project, testing.tool("Bash", input))
    undo.send(project, testing.tool("Bash", input, { stdout = "", stderr = "" }))
    undo.sh(project, "rm a")
    undo.undo(project)
    assert.equal("old", project:read "a")
  end)
end)

describe("what the user is told", function()
  it("is one line after a deletion, with a command that works", function()
    local project = undo.project { ["d/a"] = "a", ["d/b"] = "b" }
    local message = undo.call(project, "rm -r d").message
    assert.equal("luahook: that call deleted d/a and 1 more. `luahook undo --id 1` brings them back.", message)
    undo.undo(project, "--id 1")
    assert.equal("b", project:read "d/b")
  end)

  it("is the same after a command that deleted and then failed", function()
    local project = undo.project { a = "a" }
    undo.announce(project, "rm a; false")
    undo.sh(project, "rm a")
    local event = testing.bash "rm a; false"
    event.hook_event_name, event.error = "PostToolUseFailure", "Exit code 1"
    assert.contains(undo.send(project, event).message, "deleted a.")
  end)

  it("is nothing for edits, moves, by-products and files that git has", function()
    local project = undo.project({ tracked = "t" }):repository()
    undo.sh(project, "mkdir node_modules build && echo x | tee a b node_modules/m build/o")
    for _, command in ipairs { "sed -i s/x/y/ a", "mv b c", "rm -r node_modules build", "rm tracked" } do
      assert.equal("", undo.call(project, command).stdout, command)
    end
  end)

  it("is nothing for thousands of moves in one call", function()
    local project, moves = undo.project(), {}
    undo.sh(project, "seq 4000 | xargs touch")
    for number = 1, 4000 do
      moves[number] = ("mv %d %d.old"):format(number, number)
    end
    assert.silent(undo.send(project, testing.bash(table.concat(moves, "\n"))))
  end)

  it("is said once where two directories run undo", function()
    local project = undo.project { a = "a" }
    undo.announce(project, "rm a")
    assert.is_string(undo.call(project, "rm a").message)
    assert.equal("", undo.send(project, testing.bash("rm a", "")).stdout)
    assert.equal(1, #undo.list(project).saved)
  end)
end)

describe("the starters", function()
  it("make no store for calls that destroy nothing", function()
    local project = undo.project { a = "a" }
    for _, command in ipairs { "cat a", "echo new > b", "mkdir -p . && touch a", "rm -f missing", "ls > /dev/null" } do
      undo.call(project, command)
    end
    assert.equal(2, project:shell("ls " .. undo.STORE).status)
  end)

  it("neither open the store nor work out effects after a call for which nothing was saved #strace", function()
    local project = undo.project { a = "a", b = "b" }
    undo.call(project, "rm a")
    local command = 'strace -f -o ~/trace -e trace=file "$LUAHOOK" run ' .. project.scripts
    project:shell(command, project:encode(testing.bash("rm -r b/* unsaved", "")))
    local trace = project:read "~/trace"
    assert.equal(1, select(2, trace:gsub("/luahook/undo", "")))
    assert.is_nil(trace:find(project:path "b", 1, true))
  end)

  it("save also when the guard asks", function()
    local project = testing.project { [".git/keep"] = "", work = "committed" }
    cli.ok(project:repository(), "init")
    project.scripts = project:path ".claude/luahook"
    project:write("work", "edited")
    assert.equal("ask", project:run(testing.bash "git reset --hard").decision)
    project:git "reset --hard"
    undo.undo(project)
    assert.equal("edited", project:read "work")
  end)

  it("save nothing for a call that an earlier handler has refused", function()
    local project = undo.project { a = "a" }
    project:write(project.scripts .. "/PreToolUse/no.lua", support.returning '{ deny = "No." }')
    assert.equal("deny", undo.announce(project, "rm a").decision)
    assert.same({}, undo.list(project).saved)
  end)

  it("are out of a pack's reach", function()
    local project = undo.project { a = "a" }
    local result = project:run(testing.bash "rm a", { flags = "--as-pack" })
    assert.contains(result.stdout, "can have no grant for")
    assert.same({}, undo.list(project).saved)
  end)

  it("tell other handlers whether an effect is saved", function()
    local project = undo.project { a = "a", ["d/b"] = "b", ["out/c"] = "c" }
    local function saves(command)
      project:write(
        project.scripts .. "/PreToolUse/ask.lua",
        support.returning "tostring(hook.undo.saves(hook.effects()[1]))"
      )
      return project:run(testing.bash(command)).context
    end
    assert.same({ "true", "true", "true" }, { saves "rm a", saves "rm -r d", saves "rm missing" })
    assert.same({ "false", "false" }, { saves "rm -r out", saves "rm -r d/$name" })
    project:write(project.scripts .. "/luahook.json", '{"disabled":["undo"]}')
    assert.equal("false", saves "rm a")
  end)
end)
