local support = require "spec.support"
local testing = require "luahook.testing"

local GUARD = support.returning '{ deny = "guarded" }'
local HANG = 'string.find(("a"):rep(60), ("a*"):rep(30) .. "b")'

local function limited(body, keys, config)
  return support.hooks { ["PreToolUse/a.lua"] = support.handler(body, keys), ["luahook.json"] = config }
end

describe("each misbehaving handler", function()
  for _, name in ipairs(support.list "spec/fixtures/misbehaving") do
    it(name .. " leaves the next guard its deny, and no process behind", function()
      local project = support.hooks {
        ["luahook.json"] = '{"limits":{"seconds":0.5,"memory":64}}',
        ["PreToolUse/a.lua"] = support.read("spec/fixtures/misbehaving/" .. name),
        ["PreToolUse/b.lua"] = support.returning(
          '{ deny = event.tool_input.command:find "make" and "guarded" }',
          "limits = { seconds = 9 }"
        ),
      }
      assert.equal("guarded", project:run(support.tempting_event(project)).reason)
      assert.same({}, support.processes(project))
    end)
  end
end)

describe("limits", function()
  it("stop a loop at the instruction count, even inside pcall or many short coroutines", function()
    for _, body in ipairs {
      "pcall(function() while true do end end) return { allow = true }",
      "for _ = 1, 20000 do coroutine.wrap(function() for _ = 1, 70 do end end)() end",
    } do
      assert.asks(
        limited(body, "limits = { instructions = 1e6 }"):run(testing.bash "ls"),
        "a.lua:1: passed its limit of 1000000 instructions"
      )
    end
  end)

  it("stop at the memory cap, even inside pcall", function()
    for _, body in ipairs {
      'pcall(string.rep, "x", 1 << 30)',
      "pcall(function() local t = {} for i = 1, 1e9 do t[i] = {} end end)",
    } do
      assert.asks(limited(body, "limits = { memory = 8 }"):run(testing.bash "ls"), "passed its memory limit of 8 MB")
    end
  end)

  it("count compiled regexes as memory", function()
    local body = 'local kept = {} for i = 1, 2000 do kept[i] = hook.re "(?:abcdefgh){2000}" end'
    assert.asks(limited(body, "limits = { memory = 8 }"):run(testing.bash "ls"), "passed its memory limit")
  end)

  it("count neither garbage nor the event", function()
    local project =
      limited("for i = 1, 1e5 do local _ = { i } end return #event.tool_input.content .. ''", "limits = { memory = 1 }")
    assert.equal("4194304", project:run(testing.write("a", ("x"):rep(4 << 20))).context)
  end)

  it("stop a slow pattern at the wall clock, and name its line", function()
    local project = limited('\nlocal _ = ("a"):rep(400000):find "%w+=%d"', nil, '{"limits":{"seconds":0.3}}')
    assert.asks(project:run(testing.bash "ls"), "a.lua:2: timed out")
  end)

  it("are the directory's while a file loads", function()
    local project = support.hooks {
      ["luahook.json"] = '{"limits":{"seconds":0.2}}',
      ["PreToolUse.lua"] = HANG .. " return { limits = { seconds = 99 }, run = print }",
    }
    assert.asks(project:run(testing.bash "ls"), "its time limit is 0.2 s")
  end)

  it("default to 5 s, and 10 s where formatters and tests run", function()
    local project, body = support.hooks(), "return math.ceil(hook.remaining() / 5) * 5"
    assert.same({ 5, 10 }, { support.evaluate(project, body), (support.evaluate(project, body, testing.stop())) })
  end)

  it("cover a handler's children", function()
    for _, body in ipairs {
      'os.execute "sleep 600 & sleep 600"',
      'hook.run { "sh", "-c", "sleep 600 & sleep 600" }',
      'os.execute "kill -STOP $PPID"',
    } do
      local project = limited(body .. " return { allow = true }", "limits = { seconds = 0.3 }")
      assert.asks(project:run(testing.bash "ls"), "timed out")
      assert.same({}, support.processes(project))
    end
  end)

  it("keep a refusal that a finalizer then hangs on", function()
    local body = 'keep = setmetatable({}, { __gc = function() while true do end end }) return { deny = "no" }'
    assert.denies(limited(body, "limits = { seconds = 0.3 }"):run(testing.bash "ls"), "no")
  end)
end)

describe("the whole run", function()
  local function hanging(count, body)
    local scripts = { ["PreToolUse/z.lua"] = GUARD }
    for index = 1, count do
      scripts[("PreToolUse/%d.lua"):format(index)] = support.handler(body or HANG, "limits = { seconds = 600 }")
    end
    return support.hooks(scripts)
  end

  it("keeps time back for the last guard", function()
    local result = hanging(5):run(testing.bash "ls", { flags = "--timeout 2" })
    assert.denies(result, "guarded")
    assert.tells_user(result, "PreToolUse/5.lua:1: timed out")
  end)

  for target, signal in pairs {
    ["the hook"] = "kill $hook",
    ["the hook and its children"] = "pkill -P $hook; kill $hook",
  } do
    it("still ends in the guard's deny after SIGTERM to " .. target, function()
      local project = hanging(3, 'hook.fs.write("started", "") hook.run { "sleep", "600" }')
      project:write("event", project:encode(testing.bash "ls"))
      local command = [["$LUAHOOK" run .claude/luahook <event & hook=$!
        for _ in $(seq 100); do [ -e started ] || sleep 0.05; done; sleep 0.2; %s; wait $hook]]
      assert.denies(support.result(project:shell(command:format(signal))), "guarded")
      assert.same({}, support.processes(project))
    end)
  end
end)

describe("hook.timeout", function()
  it("ends a loop that catches errors, and the handler goes on", function()
    local body = "return hook.timeout(0.02, function() while true do pcall(function() while true do end end) end end)"
    assert.same({ false, "timeout" }, { support.evaluate(support.hooks(), body) })
  end)

  it("passes on arguments, results and errors, and shortens `remaining`", function()
    local project = support.hooks()
    assert.same({ true, 3 }, { support.evaluate(project, "return hook.timeout(3, math.max, 1, 3)") })
    assert.same({ false, "own" }, { support.evaluate(project, 'return pcall(hook.timeout, 3, error, "own")') })
    assert.is_true(support.evaluate(project, "return select(2, hook.timeout(1, hook.remaining)) <= 1"))
  end)
end)
