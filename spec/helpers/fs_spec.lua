local support = require "spec.support"
local testing = require "luahook.testing"

local it_as_root = testing.project():shell("id -u").stdout == "0\n" and it or pending

describe("hook.fs", function()
  local project
  before_each(function()
    project = testing.project()
    project.scripts = project:path "~/scripts"
  end)
  local function evaluate(body, cwd)
    local event = testing.event("UserPromptSubmit", { cwd = cwd and project:path(cwd) })
    return support.evaluate(project, "local fs = hook.fs " .. body, event)
  end
  local function problem(call) return evaluate("local result, cause = " .. call .. " return not result and cause") end
  local function touch(paths)
    for path in paths:gmatch "%S+" do
      project:write(path, "")
    end
  end

  it("raises on a mode that was meant to be octal, and on a folder beside a glob", function()
    assert.contains(problem 'pcall(fs.write, "a", "", 600)', "octal")
    assert.contains(problem 'pcall(fs.append, "a", "", "400")', "octal")
    assert.contains(problem 'pcall(fs.glob, "*.c", "src")', "one glob")
  end)

  it("splits lines at CR where there is no LF", function()
    project:write("old", "a\rb\r")
    assert.same({ "a", "b" }, evaluate 'return fs.lines "old"')
  end)

  it("reads bytes as they are, from the project wherever the agent is", function()
    project:write("TODO.md", "\239\187\191a\0\r\n")
    project:write("src/deep/TODO.md", "other")
    assert.equal("\239\187\191a\0\r\n", evaluate("return fs.read 'TODO.md'", "src/deep"))
    assert.equal("\239\187\191a\0\r\n", evaluate("return fs.read 'TODO.md'", "deleted"))
  end)

  it("refuses all but regular files, with the cause", function()
    project:shell "mkfifo pipe; mkdir folder; ln -s loop loop"
    -- The C libraries word the last cause in their own ways.
    for path, cause in pairs { pipe = "FIFO", folder = "directory", loop = "link" } do
      for _, call in ipairs { "read(%q)", "lines(%q)", "tail(%q)", "write(%q, 'x')", "append(%q, 'x')" } do
        assert.contains(problem("fs." .. call:format(path)), cause)
      end
    end
    assert.contains(problem "fs.read '/dev/zero'", "device")
    assert.contains(problem "fs.read 'missing'", "missing: No such file")
  end)

  it("refuses a file or a line past the limit", function()
    project:shell "truncate -s 65M large; printf abc >small"
    assert.contains(problem "fs.read 'large'", "too large")
    assert.contains(problem "fs.tail 'large'", "too large")
    assert.contains(problem "fs.read('small', 2)", "too large")
    assert.equal("abc", evaluate "return fs.read('small', 3)")
  end)

  it("raises on a path with a NUL, which would name another file", function()
    assert.contains(evaluate "return select(2, pcall(fs.write, 'a\\0b', ''))", "NUL")
    assert.is_nil(project:read "a")
  end)

  it("gives the same lines from either end, however the file was saved", function()
    for text, lines in pairs {
      [""] = {},
      ["\n"] = { "" },
      ["\239\187\191"] = {},
      ["a\n\nb"] = { "a", "", "b" },
      ["\239\187\191a\r\n\r\nb\r\n"] = { "a", "", "b" },
    } do
      project:write("file", text)
      assert.same({ lines, lines }, { evaluate "return fs.lines 'file', fs.tail 'file'" })
    end
    project:write("file", "\255\254a\0")
    assert.contains(problem "fs.lines 'file'", "UTF-16")
    assert.contains(problem "fs.tail 'file'", "UTF-16")
  end)

  it(
    "finds the same lines wherever the edges of its blocks fall",
    function()
      assert.is_true(evaluate [[
      for size = 8170, 8200 do
        fs.write("file", "\239\187\191a\r\n" .. ("x"):rep(size) .. "\r\nb\r\n")
        assert(table.concat(fs.tail "file", "|") == table.concat(fs.lines "file", "|"), size)
      end
      return true]])
    end
  )

  it("gives the last lines of a file, in order", function()
    project:shell "seq 100000 >file"
    assert.same(
      { { "99999", "100000" }, 10, 100000 },
      { evaluate "return fs.tail('file', 2), #fs.tail 'file', #fs.tail('file', 1e6)" }
    )
  end)

  it("starts each loop over lines at the first", function()
    project:write("file", "a\nb\n")
    assert.equal(
      "aab",
      evaluate [[
      local lines, seen = fs.lines "file", ""
      for line in lines do seen = seen .. line break end
      for line in lines do seen = seen .. line end
      return seen]]
    )
  end)

  it("describes a file", function()
    project:shell "printf abc >file; chmod 640 file; touch -d @1700000000 file; ln -s file link"
    assert.same(
      { type = "file", size = 3, mtime = 1700000000, mode = tonumber("640", 8) },
      evaluate "return fs.stat 'link'"
    )
    assert.equal("directory", evaluate "return fs.stat('~').type")
  end)

  it("replaces a file in one step, and keeps its mode and the link to it", function()
    project:shell "echo old >file; chmod 775 file; ln -s file link; ln file before"
    assert.is_true(evaluate "return fs.write('link', 'new')")
    assert.same({ "new", "old\n" }, { project:read "file", project:read "before" })
    assert.equal("775\nbefore\nfile\nlink\n", project:shell("stat -c %a file; test -L link && ls -A").stdout)
  end)

  it("makes folders for a new file, as private as the file", function()
    evaluate "fs.write('a/b/c', '', tonumber('600', 8)) fs.append('d/e', '', tonumber('600', 8))"
    assert.equal("700\n600\n700\n600\n", project:shell("stat -c %a a/b a/b/c d d/e").stdout)
  end)

  it_as_root("keeps the owner of a file that it replaces", function()
    project:shell "echo old >theirs && chown 12345:54321 theirs && chmod 640 theirs"
    assert.is_true(evaluate "return fs.write('theirs', 'new')")
    assert.equal("12345:54321 640\nnew", project:shell("stat -c '%u:%g %a' theirs; cat theirs").stdout)
  end)

  it("appends whole texts from parallel hooks", function()
    project:write(
      "~/scripts/UserPromptSubmit.lua",
      support.handler "hook.fs.append('log', os.getenv('N'):rep(100000) .. '\\n')"
    )
    project:write("event", project:encode(testing.prompt ""))
    project:shell [[for n in $(seq 9) $(seq 9); do N=$n "$LUAHOOK" run ~/scripts <event & done; wait]]
    assert.equal(("2\n"):rep(9), project:shell("tr -s 1-9 <log | sort | uniq -c | awk '{ print $1 }'").stdout)
  end)

  it("finds the nearest file above the agent", function()
    touch "marker src/marker src/deep/other"
    assert.equal(project:path "src/marker", evaluate("return fs.find_up 'marker'", "src/deep"))
    assert.equal(project:path "marker", evaluate("return fs.find_up 'marker'", "~/"))
    assert.equal(project:path "src/marker", evaluate "return fs.find_up('marker', 'src/deep/other')")
    assert.contains(problem "fs.find_up 'no such marker'", "not found")
  end)

  it("finds a program", function()
    project:program("tool", "")
    touch "plain"
    assert.matches("/bin/tool$", evaluate "return fs.which 'tool'")
    assert.contains(problem "fs.which './plain'", "not found")
  end)

  describe("glob", function()
    local function glob(pattern) return table.concat(evaluate(("return fs.glob %q"):format(pattern)), " ") end

    it("matches names, classes, braces and any depth, but not .git", function()
      touch "a.c b.h .hidden.c src/c.c src/x/y/d.c .git/e.c src/.git/f.c folder.c/g"
      assert.equal(".hidden.c a.c src/c.c src/x/y/d.c", glob "**/*.c")
      assert.equal("a.c b.h", glob "./?.{c,[gh],c}")
      assert.equal("src/c.c src/x/y/d.c", glob "src/**")
      assert.equal("src/c.c src/x/y/d.c", glob "src/")
      assert.equal("src/x/y/d.c", glob "**/x/**/d.c")
      assert.equal(".git/e.c", glob ".git/*")
      assert.equal("", glob "missing/**")
    end)

    it("gives full paths for a full glob, and does not take a folder called ~ for home", function()
      touch "~/notes/a ./~/b"
      assert.equal(project:path "~/notes/a", glob "~/notes/*")
      assert.equal(project:path "~/notes/a", glob(project.home .. "/n*/a"))
      assert.equal("./~/b", glob "**")
    end)

    it("follows a link to a file, but not round a loop", function()
      project:shell "mkdir a; touch a/file; ln -s .. a/up; ln -s file a/link; ln -s nowhere a/broken; mkfifo a/pipe"
      assert.equal("a/file a/link", glob "**")
    end)

    it("visits a deep tree once for each `**`", function()
      touch(("d/"):rep(60) .. "file")
      assert.equal(("d/"):rep(60) .. "file", glob(("**/d/"):rep(20) .. "file"))
    end)
  end)
end)
