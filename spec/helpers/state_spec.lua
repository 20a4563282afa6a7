local support = require "spec.support"
local testing = require "luahook.testing"

describe("hook.state", function()
  local project
  before_each(function() project = support.hooks() end)
  local function in_session(id) return testing.event("UserPromptSubmit", { prompt = "", session_id = id }) end
  local function evaluate(body, id)
    return support.evaluate(
      project,
      "local session, project = hook.state.session, hook.state.project " .. body,
      in_session(id or "A")
    )
  end
  local function stored() return project:shell("find ~/.local/state/luahook/state -type f | sort").stdout end
  local function state_file() return stored():match "[^\n]*state%.jsonl" end
  local function prepare(body)
    project:write(project.scripts .. "/UserPromptSubmit.lua", support.handler(body))
    project:write("event", project:encode(in_session "A"))
  end

  it("removes a key when an update returns nil, and not when it returns nothing", function()
    evaluate [[session.set("list", { 1 }) session.update("list", function(list) list[2] = 2 end)
      session.set("kept", false) session.update("kept", function() end)
      session.set("gone", 1) session.update("gone", function() return nil end)]]
    local stored_now = evaluate 'return { session.get "list", session.get "kept", session.get "gone" == nil }'
    assert.same({ { 1, 2 }, false, true }, stored_now)
  end)

  it(
    "explains a call with a colon",
    function() assert.contains(evaluate 'return select(2, pcall(function() session:get "a" end))', "with a dot") end
  )

  it(
    "refuses a field, which would be lost",
    function()
      assert.contains(evaluate "return select(2, pcall(function() session.count = 1 end))", 'write set("count", value)')
    end
  )

  it("gives back what was stored, under any key", function()
    assert.is_true(evaluate [[
      local values = { [""] = false, ["a\n\"\0"] = "x\0\n\255", ["\255"] = math.mininteger, pi = math.pi }
      for key, value in pairs(values) do session.set(key, value) end
      for key, value in pairs(values) do assert(session.get(key) == value, key) end
      return session.set("table", { list = hook.json.array(), map = { a = { 1, 2 } } })]])
    assert.equal('{"list":[],"map":{"a":[1,2]}}', evaluate "return hook.json.encode(session.get 'table')")
    assert.is_nil(evaluate "session.set('pi', nil) return (session.get 'pi')")
  end)

  it("keeps sessions, projects and scripts directories apart", function()
    evaluate "session.set('k', 1) project.set('k', 2)"
    assert.same({ false, 2 }, { evaluate("return session.get 'k' or false, project.get 'k'", "B") })
    project.env.CLAUDE_PROJECT_DIR = project.home
    assert.is_nil(evaluate "return (project.get 'k')")
    project.env.CLAUDE_PROJECT_DIR, project.scripts = project.root, project:path "other"
    assert.is_nil(evaluate "return session.get 'k' or project.get 'k'")
  end)

  it("writes nothing on reading, and keeps its files private", function()
    evaluate "session.get 'k' project.get 'k'"
    assert.equal("", stored())
    evaluate "session.set('k', 1)"
    assert.equal('{"version":1}\n["k",1]\n', project:read(state_file()))
    assert.equal("", project:shell("find ~/.local/state/luahook/state -perm /077").stdout)
  end)

  it("never takes a session id for a path", function()
    for _, id in ipairs { "../../../../../escaped", project.root .. "/escaped", "a\0b", ("x"):rep(5000), "" } do
      assert.equal(1, evaluate("return session.update('n', function(n) return (n or 0) + 1 end)", id))
    end
    assert.equal("", project:shell("find .. -name 'escaped*'").stdout)
  end)

  it("loses no update among 50 processes, whether they append or rewrite the file", function()
    prepare [[
      assert(hook.state.session.update("n", function(n) return (n or 0) + 1 end))
      assert(hook.state.session.update("text", function(text) return (text or "") .. ("x"):rep(100) end))]]
    assert.equal(
      "",
      project:shell([[for n in $(seq 50); do "$LUAHOOK" run .claude/luahook <event & done; wait]]).stdout
    )
    assert.same({ 50, 5000 }, { evaluate "return session.get 'n', #session.get 'text'" })
    assert.is_nil(evaluate("return (session.get 'n')", "B"))
  end)

  it("keeps every finished update, and no lock or half file, when writers are killed at random", function()
    prepare [[
      local session = hook.state.session
      hook.spawn { "sh", "-c", "sleep 0.0$0; kill -9 $PPID", ("%02d"):format(math.random(30)) }
      while true do
        local n = assert(session.update("n", function(n)
          assert(session.get "copy" == n)
          session.set("copy", (n or 0) + 1)
          session.set("padding", ("x"):rep(math.random(3000)))
          return (n or 0) + 1
        end))
        hook.fs.append("finished", n .. "\n")
      end]]
    project:shell [[for round in $(seq 15); do
      for n in 1 2 3; do "$LUAHOOK" run .claude/luahook <event & done; wait
    done]]
    local seen, highest = {}, 0
    for n in project:read("finished"):gmatch "(%d+)\n" do
      assert.is_nil(seen[n])
      seen[n], highest = true, math.max(highest, tonumber(n))
    end
    for _, entry in ipairs(project:log()) do
      assert.is_nil(require("dkjson").encode(entry):find "assertion")
    end
    local n, copy = evaluate "return session.get 'n', session.get 'copy', session.set('padding', ('y'):rep(5000))"
    assert.is_true(n >= highest and n == copy)
    assert.is_nil(stored():find "damaged" or stored():find "draft")
  end)

  for name, interrupt in pairs {
    ["an error"] = "pcall(session.update, 'k', changing(error))",
    ["a timeout"] = "hook.timeout(0.05, session.update, 'k', changing(function() while hook.now() do end end))",
    ["a coroutine's error"] = "coroutine.resume(coroutine.create(session.update), 'k', changing(error))",
    ["a value that JSON cannot hold"] = "pcall(session.update, 'k', changing(function() return print end))",
  } do
    it("discards an update after " .. name .. ", and stores the next", function()
      evaluate(([[
        local function changing(finish) return function() return session.set("inner", 1) and finish() end end
        session.set("k", 1)
        %s
        session.set("after", 2)]]):format(interrupt))
      assert.same(
        { 1, false, 2 },
        { evaluate "return session.get 'k', session.get 'inner' or false, session.get 'after'" }
      )
    end)
  end

  it("gives up waiting for a lock at the deadline #linux", function()
    evaluate "session.set('k', 1)"
    prepare "return tostring(select(2, hook.timeout(0.05, hook.state.session.set, 'k', 2)))"
    local output = project:shell(('flock %s "$LUAHOOK" run .claude/luahook <event'):format(testing.quote(state_file())))
    assert.adds_context(support.result(output), "timeout")
  end)

  it("does not grow with the number of updates", function()
    evaluate "for n = 1, 2000 do session.set('k', n) end"
    assert.is_true(#project:read(state_file()) <= 4096)
  end)

  it("holds many keys", function()
    evaluate "session.update('all', function() for n = 1, 100000 do session.set('k' .. n % 60000, n) end end)"
    assert.same({ 60001, 59999 }, { evaluate "return session.get 'k1', session.get 'k59999'" })
  end)

  it("refuses to pass its size limit, and keeps what it had", function()
    assert.contains(evaluate "session.set('k', 1) return select(2, session.set('k', ('x'):rep(33 << 20)))", "32 MB")
    assert.equal(1, evaluate "return session.get 'k'")
  end)

  for name, damage in pairs { ["a cut line"] = '["b",[1,', ["zeros"] = ("\0"):rep(99), ["a foreign line"] = "{}\n" } do
    it("sets a file with " .. name .. " aside, says so, and keeps the sound lines", function()
      evaluate "session.set('a', 1)"
      local damaged = project:read(state_file()) .. damage
      project:write(state_file(), damaged)
      prepare "return 'a is ' .. hook.state.session.get 'a'"
      local result = project:run(in_session "A")
      assert.tells_user(result, "damaged")
      assert.equal("a is 1", result.context)
      assert.equal(damaged, project:read(stored():match "[^\n]*damaged[^\n]*"))
      assert.is_nil(project:run(in_session "A").message)
    end)
  end

  it("leaves a later version's file alone", function()
    evaluate "session.set('a', 1)"
    project:write(state_file(), '{"version":2}\nanything')
    assert.contains(evaluate "return select(2, session.get 'a')", "later luahook")
    assert.contains(evaluate "return select(2, session.set('a', 2))", "later luahook")
    assert.equal('{"version":2}\nanything', project:read(state_file()))
  end)

  it("expires sessions that have been idle for 30 days when a new one stores something", function()
    local function age(days) project:shell(("find ~/.local/state -exec touch -d '%d days ago' {} +"):format(days)) end
    evaluate("session.set('k', 1) project.set('k', 1)", "idle")
    evaluate("session.set('k', 1)", "resumed")
    age(29)
    evaluate("session.set('k', 1)", "new")
    assert.equal(1, evaluate("return session.get 'k'", "idle"))
    age(31)
    evaluate("session.set('k', 2)", "resumed")
    evaluate("session.set('k', 1)", "newer")
    assert.same({ false, 1 }, { evaluate("return session.get 'k' or false, project.get 'k'", "idle") })
    assert.equal(2, evaluate("return session.get 'k'", "resumed"))
  end)

  it("returns the cause where it cannot store", function()
    project:write("~/.local/state", "a file")
    assert.contains(evaluate "return select(2, session.set('k', 1))", "Not a directory")
  end)
end)
