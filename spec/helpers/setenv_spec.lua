local support = require "spec.support"
local testing = require "luahook.testing"

describe("hook.setenv", function()
  local project
  before_each(function()
    project = support.hooks()
    project.env.CLAUDE_ENV_FILE = project:path "~/session/env.sh"
  end)
  local function evaluate(body) return support.evaluate(project, body, testing.start()) end
  local function file() return project:read(project.env.CLAUDE_ENV_FILE) end
  local function sourced(shell, name)
    return project:shell(([[%s -c '. "$CLAUDE_ENV_FILE"; printenv %s']]):format(shell, name)).stdout:sub(1, -2)
  end

  it("keeps one line after 40 starts, and other lines as they are", function()
    local others = "# mine\nexport NOTES=1\nexport NOTE=\"$HOME\"\nexport NOTE=1 B=2\nexport NOTE='a\nb'\nexport A=1"
    project:write(project.env.CLAUDE_ENV_FILE, "export NOTE=old\n" .. others)
    for _ = 1, 40 do
      assert.is_true(evaluate [[return hook.setenv("NOTE", "it's $x")]])
    end
    assert.equal(others .. "\n" .. [[export NOTE='it'\''s $x']] .. "\n", file())
    assert.equal("it's $x", sourced("sh", "NOTE"))
  end)

  it("carries any text through a shell, on one line of UTF-8", function()
    local bytes = {}
    for byte = 1, 255 do
      bytes[byte] = string.char(byte)
    end
    for _, text in ipairs {
      "",
      "a\nb\n\n",
      "\r\n1",
      "$(touch x) `touch x` \\n \\c %s ! é",
      "'\"\n\\c",
      table.concat(bytes),
      "-n",
    } do
      evaluate(("hook.setenv('NOTE', %q)"):format(text))
      assert.equal(text, sourced("sh", "NOTE"))
      assert.equal(text, sourced("bash", "NOTE"))
      assert.matches("^[^\n]+\n$", file())
      assert.truthy(utf8.len(file()))
    end
    assert.is_nil(project:read "x")
  end)

  it("takes a number, and unsets with nil", function()
    evaluate "hook.setenv('A', 8080) hook.setenv('B', 'x') hook.setenv('B', nil) hook.setenv('B', nil)"
    assert.equal("export A='8080'\nunset B\n", file())
  end)

  it(
    "makes a file that only the user can read",
    function()
      assert.equal(tonumber("600", 8), evaluate "hook.setenv('A', 'x') return hook.fs.stat('~/session/env.sh').mode")
    end
  )

  it("loses nothing when hooks run in parallel", function()
    project:write(
      project.scripts .. "/SessionStart.lua",
      support.handler [[
      for round = 1, 3 do
        assert(hook.setenv("V" .. os.getenv "N", round))
        assert(hook.setenv("SHARED", os.getenv "N"))
      end]]
    )
    project:write("event", project:encode(testing.start()))
    assert.equal(
      "",
      project:shell([[for n in $(seq 30); do N=$n "$LUAHOOK" run .claude/luahook <event & done; wait]]).stdout
    )
    assert.equal(30, select(2, file():gsub("export V%d+='3'\n", "")))
    assert.equal(31, select(2, file():gsub("\n", "")))
  end)

  it("says so where the event has no env file", function()
    project.env.CLAUDE_ENV_FILE = false
    assert.contains(evaluate "return select(2, hook.setenv('A', 'x'))", "CLAUDE_ENV_FILE")
  end)

  it("raises on what no variable can hold", function()
    for call, cause in pairs {
      ["'A;B', 'x'"] = "not a variable's name",
      ["'A', 'x\\0'"] = "NUL",
      ["'A', {}"] = "must be a string",
    } do
      assert.contains(evaluate("return select(2, pcall(hook.setenv, " .. call .. "))"), cause)
    end
    assert.is_nil(file())
  end)
end)
