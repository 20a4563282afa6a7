-- The helpers that give or move the content of a file, for the user's own scripts and in a pack.
local packs = require "spec.support.packs"
local support = require "spec.support"
local testing = require "luahook.testing"

describe("hook.edited", function()
  local function edited(before, tool, input, response)
    input.file_path = "a"
    local event = testing.tool(tool, input, response)
    return support.evaluate(support.hooks({}, { a = before }), "return hook.edited()", event)
  end
  local function edit(before, old, new, all)
    return edited(before, "Edit", { old_string = old, new_string = new, replace_all = all })
  end

  it("gives a Write's content", function() assert.equal("new", edited("old", "Write", { content = "new" })) end)

  it("applies an Edit as plain text", function()
    assert.equal("x = %1 $&\n", edit("x = a.*\n", "a.*", "%1 $&"))
    assert.equal("b b", edit("a a", "a", "b", true))
    assert.equal("one\nthree\n", edit("one\ntwo\nthree\n", "two", ""))
    assert.equal("new", edit(nil, "", "new"))
  end)

  it(
    "keeps CRLF and a BOM",
    function() assert.equal("\239\187\191a\r\nx\r\ny\r\n", edit("\239\187\191a\r\nb\r\nc\r\n", "b\nc", "x\ny")) end
  )

  it(
    "leaves the other lines' endings in a file that has both kinds",
    function() assert.equal("a\r\nx\r\nc\nd\r\n", edit("a\r\nb\r\nc\nd\r\n", "b", "x")) end
  )

  it("applies several edits in turn", function()
    local edits = { { old_string = "a", new_string = "b" }, { old_string = "bc", new_string = "d" } }
    assert.equal("d", edited("ac", "MultiEdit", { edits = edits }))
  end)

  it(
    "gives the file itself after the call",
    function() assert.equal("aa", edited("aa", "Edit", { old_string = "a", new_string = "aa" }, { filePath = "a" })) end
  )

  it("gives a reason where it cannot tell", function()
    assert.contains(select(2, edit("a a", "a", "b")), "more than once")
    assert.contains(select(2, edit("a", "x", "b")), "not in the file")
    assert.contains(select(2, edit("a", "", "b")), "where its text goes")
    assert.contains(select(2, edit(nil, "a", "b")), "No such file")
    assert.contains(select(2, edited("a", "Read", {})), "no Write or Edit")
  end)

  it("needs the grant `read` in a pack", function()
    for expected, grants in pairs { b = { read = { "a" } }, ["lacks the grant `read`"] = { git = true } } do
      local handler = support.returning '"gives " .. (hook.edited() or select(2, hook.edited()))'
      local project = packs.with({ ["PreToolUse.lua"] = handler }, { grants = grants })
      project:write("a", "a")
      local context = project:run(testing.tool("Edit", { file_path = "a", old_string = "a", new_string = "b" })).context
      assert.contains(context, expected == "b" and "gives b" or expected)
    end
  end)
end)

describe("hook.fs.copy", function()
  it("copies any bytes, with the mode, into new folders, and onto itself without loss", function()
    local project = support.hooks({}, { a = "\0\255\r\n" })
    project:shell "chmod 700 a"
    assert.is_true(support.evaluate(project, 'return hook.fs.copy("a", "new/b") and hook.fs.copy("a", "a")'))
    assert.same({ "\0\255\r\n", "\0\255\r\n" }, { project:read "new/b", project:read "a" })
    assert.matches("^%-rwx%-%-%-%-%-%-", project:shell("ls -l new/b").stdout)
  end)

  it("leaves the target alone when it fails", function()
    local project = support.hooks({}, { a = "kept", ["folder/b"] = "" })
    assert.contains(select(2, support.evaluate(project, 'return hook.fs.copy("missing", "a")')), "missing: No such")
    assert.is_nil((support.evaluate(project, 'return hook.fs.copy("folder", "a")')))
    assert.is_nil((support.evaluate(project, 'return hook.fs.copy("a", "folder")')))
    assert.equal("kept", project:read "a")
  end)

  it("needs both `read` and `write` in a pack", function()
    local project = packs.granted { read = { "a" }, write = { "out/**" } }
    project:write("a", "text")
    project:write("private", "text")
    assert.is_true(packs.evaluate(project, 'return hook.fs.copy("a", "out/a")')[1])
    assert.equal("text", project:read "out/a")
    assert.contains(packs.evaluate(project, 'return hook.fs.copy("private", "out/b")')[2], "`read`")
    assert.contains(packs.evaluate(project, 'return hook.fs.copy("a", "b")')[2], "`write`")
  end)
end)

describe("hook.git", function()
  local function with_history(project)
    project:write("src/a b", "first\0\r\n")
    project:write("tracked.log", "")
    project:repository()
    project:write("src/a b", "second")
    project:write(".gitignore", "*.log\nout/\n")
    project:git "commit -qam Second"
    project:write("src/a b", "uncommitted")
    return project
  end

  it("shows a file at a revision", function()
    local project = with_history(support.hooks())
    local body = 'return hook.git.show "src/a b", hook.git.show(hook.project .. "/src/a b", { ref = "HEAD~" })'
    assert.same({ "second", "first\0\r\n" }, { support.evaluate(project, body) })
    assert.contains(select(2, support.evaluate(project, 'return hook.git.show "missing"')), "missing")
    assert.is_nil((support.evaluate(project, 'return hook.git.show "src"')))
  end)

  it("tells which paths are ignored", function()
    local project = with_history(support.hooks())
    local body = [[local answers = {}
      for index, path in ipairs { "a.log", "out/", "out/a", ":(x).log", "tracked.log", "src", "-q" } do
        answers[index] = hook.git.ignores(path)
      end
      return answers]]
    assert.same({ true, true, true, true, false, false, false }, support.evaluate(project, body))
    assert.contains(select(2, support.evaluate(support.hooks(), 'return hook.git.ignores "a"')), "not a git")
  end)

  it("does both in a pack with the grant `git`, but shows no stash", function()
    local project = with_history(packs.granted { git = true })
    project:git "stash -q"
    local body = 'return hook.git.show "src/a b", hook.git.ignores "a.log", hook.git.show("src/a b", { ref = "stash" })'
    local values = packs.evaluate(project, body)
    assert.same({ "second", true }, { values[1], values[2], values[3] })
    assert.contains(packs.evaluate(with_history(packs.granted()), 'return hook.git.show "src/a b"')[2], "grant `git`")
  end)
end)

describe("with no grant, a pack has", function()
  it("hook.hash, which is XXH3 with 128 bits", function()
    local values = packs.evaluate(packs.granted(), 'return hook.hash "", hook.hash "a\\0b" ~= hook.hash "a\\0c"')
    assert.same({ "99aa06d3014798d86001c324468d497f", true }, values)
  end)

  it("hook.once, which remembers from one run to the next", function()
    local project = packs.granted()
    assert.same({ "a" }, (packs.evaluate(project, 'return hook.once "a"')))
    assert.same({ [2] = "b" }, (packs.evaluate(project, 'return hook.once "a", hook.once "b"')))
  end)

  it("command:wrap, which goes after the assignments", function()
    for before, after in pairs {
      ["A=1 B='x y' npm test >log"] = "A=1 B='x y' nice -n '5' npm test >log",
      ["cd a && sh -c 'A=1 npm test'"] = [[cd a && sh -c 'A=1 nice -n '\''5'\'' npm test']],
      ["for x in a b; do npm $x; done"] = "for x in a b; do nice -n '5' npm $x; done",
    } do
      local body = [[local text
        for _, command in ipairs(hook.shell.parse(%q)) do
          if command.program == "npm" then text = command:wrap "nice -n '5'" end
        end
        return text]]
      assert.equal(after, packs.evaluate(packs.granted(), body:format(before))[1])
    end
    assert.contains(packs.evaluate(packs.granted(), 'return hook.shell.parse("A=1")[1]:wrap "nice"')[2], "no program")
  end)
end)
