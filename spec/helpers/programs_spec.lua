local support = require "spec.support"
local testing = require "luahook.testing"

describe("programs:", function()
  local project
  before_each(function() project = support.hooks() end)
  local function evaluate(body) return support.evaluate(project, body) end
  local function is_running(pid) return project:shell("ps -o stat= -p " .. pid).stdout:find "^%s*[^Z%s]" ~= nil end
  local function ends(pid)
    for _ = 1, 100 do
      if not is_running(pid) then return true end
      project:shell "sleep 0.02"
    end
    return false
  end

  describe("hook.run", function()
    it("raises on an option among the words, and on a word after a hole", function()
      assert.contains(evaluate 'return select(2, pcall(hook.run, { "pwd", cwd = "src" }))', "`cwd` is among")
      assert.contains(evaluate 'return select(2, pcall(hook.run, { "echo", [3] = "a" }))', "not a nil")
    end)

    it(
      "passes arguments as they are, with no shell",
      function()
        assert.equal(
          "$HOME|a b|*||1|",
          evaluate [[return hook.run({ "printf", "%s|", "$HOME", "a b", "*", "", 1 }).stdout]]
        )
      end
    )

    it("gives both streams and the status", function()
      local expected = { ok = false, code = 3, stdout = "a\n", stderr = "b\n", timed_out = false, truncated = false }
      assert.same(expected, evaluate [[return hook.run { "sh", "-c", "echo a; echo b >&2; exit 3" }]])
      assert.equal(137, evaluate [[return hook.run({ "sh", "-c", "kill -9 $$" }).code]])
    end)

    it("starts in the project or in `cwd`, with the changes in `env` and an empty stdin", function()
      project:shell "mkdir src"
      assert.equal(project.root .. "\n", evaluate [[return hook.run({ "sh", "-c", "cat; pwd" }).stdout]])
      assert.equal(
        project:path "src" .. " a=b unset\n",
        evaluate [[
        local options = { cwd = "src", env = { NEW = "a=b", HOME = false } }
        return hook.run({ "sh", "-c", "echo $PWD $NEW ${HOME-unset}" }, options).stdout]]
      )
    end)

    it(
      "moves large input and output at once, whether or not the input is read",
      function()
        assert.same({ true, true }, {
          evaluate [[
        local text = ("\0\1\255\n"):rep(2 << 20)
        local result = hook.run({ "tee", "/dev/stderr" }, { stdin = text })
        return result.stdout == text and result.stderr == text, hook.run({ "true" }, { stdin = text }).ok]],
        })
      end
    )

    it("caps the output, and lets the program finish", function()
      local result = evaluate [[return hook.run({ "seq", "200000" }, { max_output = 4 })]]
      assert.same({ "1\n2\n", true, true }, { result.stdout, result.truncated, result.ok })
    end)

    it("kills the whole group at a timeout, and keeps the output so far", function()
      local result =
        evaluate [[return hook.run({ "sh", "-c", "trap '' TERM; sleep 60 & echo $!; wait" }, { timeout = 0.5 })]]
      assert.same({ true, false }, { result.timed_out, result.ok })
      assert.is_true(ends(result.stdout))
      assert.is_true(evaluate [[return hook.run({ "yes" }, { timeout = 0.05, max_output = 9 }).timed_out]])
    end)

    it("leaves nothing running when the handler's time is up", function()
      local body = [[hook.run { "sh", "-c", "sleep 60 & echo $! >pid; wait" } while true do end]]
      project:write(project.scripts .. "/SessionStart.lua", support.handler(body, "limits = { seconds = 0.3 }"))
      assert.tells_user(project:run(testing.start()), "SessionStart.lua")
      assert.is_true(ends(project:read "pid"))
    end)

    it("returns when the program ends, though a child of it holds the streams", function()
      local result = evaluate [[return hook.run { "sh", "-c", "sleep 60 & echo $!" }]]
      assert.is_true(result.ok and ends(result.stdout))
    end)

    it(
      "hands on no descriptor, not even a lock #proc",
      function()
        assert.equal(
          "0\n1\n2\n",
          evaluate [[
        return hook.state.session.update("k", function() return hook.run({ "sh", "-c", "ls /proc/$$/fd" }).stdout end)]]
        )
      end
    )

    it("hands on no file that the handler has opened with io #proc", function()
      local body = [[local file <close> = io.open("log", "w")
        return hook.run({ "sh", "-c", "ls /proc/$$/fd" }).stdout]]
      assert.equal("0\n1\n2\n", evaluate(body))
    end)

    it("returns why a program cannot start", function()
      project:write("plain", "")
      for call, cause in pairs {
        ["{ 'no-such-program' }"] = "no-such-program: not found",
        ["{ './plain' }"] = "Permission denied",
        ["{ 'true' }, { cwd = 'missing' }"] = "no such folder",
        ["{ 'true', ('x'):rep(1 << 22) }"] = "too long",
      } do
        local result, problem = evaluate("return hook.run(" .. call .. ")")
        assert.is_nil(result)
        assert.contains(problem, cause)
      end
    end)

    it("raises on a caller's mistake", function()
      for call, cause in pairs {
        ["'ls -l'"] = "no shell",
        ["{}"] = "no shell",
        ["{ 'echo', {} }"] = "must be a string",
        ["{ 'echo', nil, 'a' }"] = "must be a string",
        ["{ 'echo', 'a\\0b' }"] = "NUL",
        ["{ 'ls' }, { timout = 1 }"] = "timeout",
        ["{ 'ls' }, { timeout = -1 }"] = "not negative",
        ["{ 'ls' }, { env = { 'A=1' } }"] = "names and values",
      } do
        assert.contains(evaluate("return select(2, pcall(hook.run, " .. call .. "))"), cause)
      end
    end)

    it("skips only the calling handler when the program runs the same directory", function()
      project:write("event", project:encode(testing.start()))
      project:write(project.scripts .. "/SessionStart/other.lua", support.returning "'other'")
      project:write(
        project.scripts .. "/SessionStart/starter.lua",
        support.handler [[
        local inner = hook.run { "sh", "-c", '"$LUAHOOK" run .claude/luahook <event' }
        return "inner: " .. hook.json.decode(inner.stdout).hookSpecificOutput.additionalContext]]
      )
      assert.matches("^other\n+inner: other$", project:run(testing.start()).context)
    end)
  end)

  describe("hook.spawn", function()
    it("lets the client see the end of the output while the program runs on #proc", function()
      local pid = evaluate [[return hook.spawn { "sleep", "20" }]]
      assert.is_true(is_running(pid))
      assert.equal(("/dev/null\n"):rep(3), project:shell(("readlink /proc/%d/fd/*; kill %d"):format(pid, pid)).stdout)
    end)

    it("gives the program its input after the hook has gone", function()
      local pid =
        evaluate [[return hook.spawn({ "sh", "-c", "sleep 0.1; wc -c >count" }, { stdin = ("x"):rep(1000000) })]]
      assert.is_true(ends(pid))
      assert.equal(1000000, tonumber(project:read "count"))
    end)

    it(
      "returns why a program cannot start",
      function() assert.contains(evaluate "return select(2, hook.spawn { 'no-such-program' })", "not found") end
    )
  end)

  it("a child that os.execute leaves behind holds none of the client's streams #proc", function()
    evaluate [[os.execute "sleep 20 & echo $! >pid"]]
    local pid = project:read("pid"):match "%d+"
    assert.is_nil(
      project:shell(("readlink /proc/%s/fd/1 /proc/%s/fd/2; kill %s"):format(pid, pid, pid)).stdout:find "pipe:"
    )
  end)
end)
