local support = require "spec.support"
local testing = require "luahook.testing"

local function says(text, keys) return support.returning(("%q"):format(text), keys) end

describe("a scripts directory", function()
  it("is silent with no handler for the event", function() assert.silent(support.hooks():run(testing.bash "ls")) end)

  it("runs the file, then the folder in name order, however the event is spelt", function()
    local project = support.hooks {
      ["user_prompt-submit.LUA"] = says "1",
      ["userpromptsubmit/b.lua"] = says "3",
      ["userpromptsubmit/a.lua"] = says "2",
      ["userpromptsubmit/.hidden.lua"] = says "dot",
      ["userpromptsubmit/a_spec.lua"] = says "spec",
      ["userpromptsubmit/notes.txt"] = "text",
      ["async/UserPromptSubmit.lua"] = says "async",
    }
    assert.equal("1\n2\n3", project:run(testing.prompt "hi").context)
  end)

  it("gives `require` its lib/, and nothing from the working directory", function()
    local project = support.hooks(
      { ["lib/a/b.lua"] = "return 1", ["lib/c/init.lua"] = "return 2" },
      { ["local.lua"] = "return 3" }
    )
    project.env.LUA_PATH = "./?.lua"
    assert.same(
      { 1, 2, false },
      { support.evaluate(project, 'return require "a.b", require "c", (pcall(require, "local"))') }
    )
    assert.is_false(support.evaluate(project, 'local _ = package.path return (pcall(require, "local"))'))
    assert.equal(3, support.evaluate(project, 'package.path = hook.project .. "/?.lua" return (require "local")'))
  end)

  it("gives scripts Lua's library, less debug", function()
    local body = [[local count = 0 for _ in pairs(math) do count = count + 1 end
      table.own = 1
      return count > 20, table.own, table.concat { "a" }, require "io" == io, type(io.open), type(debug)]]
    assert.same({ true, 1, "a", true, "function", "nil" }, { support.evaluate(support.hooks(), body) })
  end)

  it("runs a handler's finalizers, and flushes the files that it left open", function()
    for _, body in ipairs {
      'io.open("left", "w"):write "done"',
      'kept = setmetatable({}, { __gc = function() hook.fs.write("left", "done") end })',
    } do
      local project = support.hooks { ["Stop.lua"] = support.handler(body) }
      assert.silent(project:run(testing.stop()))
      assert.equal("done", project:read "left")
    end
  end)

  it("keeps one handler's changes from the next", function()
    local project = support.hooks {
      ["lib/shared.lua"] = "return {}",
      ["PreToolUse/a.lua"] = support.handler [[leak = 1; string.upper = nil; require "shared".seen = true
        event.tool_input.command = "ls"; getmetatable("").__index = {}]],
      ["PreToolUse/b.lua"] = support.returning [[
        ("%s %s %s"):format(rawget(_G, "leak"), require "shared".seen, event.tool_input.command:upper())]],
    }
    assert.equal("nil nil MAKE", project:run(testing.bash "make").context)
  end)

  it("leaves handlers and their children every processor", function()
    local project = support.hooks()
    local counts = { support.evaluate(project, 'return hook.run { "nproc" }.stdout, io.popen "nproc":read "a"') }
    assert.same({ project:shell("nproc").stdout, project:shell("nproc").stdout }, counts)
  end)

  it("sends what handlers and their children print to the log", function()
    local project = support.hooks {
      ["UserPromptSubmit/a.lua"] = support.handler 'print "noise" os.execute "echo hi; echo err >&2" return "a"',
      ["UserPromptSubmit/b.lua"] = support.handler 'io.write "own" return "b"',
    }
    local result = project:run(testing.prompt "x")
    assert.same({ "a\nb", "" }, { result.context, result.stderr })
    assert.is_not.contains(result.stdout, "hi")
    assert.same({ "noise\nhi\nerr\n", "own" }, { project:log()[1].printed, project:log()[2].printed })
  end)

  it("works under awkward names", function()
    local project = support.hooks()
    local place = project:path "a b/it's $x;?/"
    project:write(place .. "hooks/lib/word.lua", 'return "found"')
    project:write(place .. "TODO.md", " it")
    project:write(place .. "hooks/SessionStart.lua", support.returning 'require "word" .. hook.fs.read "TODO.md"')
    project:shell(('cp "$LUAHOOK" %s'):format(testing.quote(place)))
    project.binary, project.scripts, project.env.CLAUDE_PROJECT_DIR = place .. "luahook", place .. "hooks", place
    assert.equal("found it", project:run(testing.start()).context)
  end)

  it("works after the agent has changed folder, even to one that is gone", function()
    local project = support.hooks(
      { ["UserPromptSubmit.lua"] = support.returning 'hook.fs.read "TODO.md"' },
      { ["TODO.md"] = "top", ["src/deep/TODO.md"] = "deep" }
    )
    local event = project:encode(testing.event("UserPromptSubmit", { cwd = project:path "src/deep" }))
    for _, prelude in ipairs { "cd src/deep", "cd src/deep && rm -r ../deep" } do
      local output = project:shell(prelude .. ' && "$LUAHOOK" run ' .. testing.quote(project.scripts), event)
      assert.equal("top", support.result(output).context)
    end
  end)

  it("loads files as Windows saves them, with the right line numbers", function()
    for _, start in ipairs { "\239\187\191-- note\r\n", "#!/usr/bin/env lua\r\n", "\239\187\191#!lua\n" } do
      local project = support.hooks {
        ["Stop.lua"] = start .. 'return function()\r\n\r\n  error(require "luahook".options.word)\r\nend\r\n',
        ["luahook.json"] = '\239\187\191{\r\n  "options": {"word": "boom"}\r\n}\r\n',
      }
      assert.tells_user(project:run(testing.stop()), "Stop.lua:4: boom")
    end
    assert.tells_user(support.hooks({ ["Stop.lua"] = "\255\254r\0" }):run(testing.stop()), "UTF-16")
  end)
end)

describe("luahook.json", function()
  local function with_config(text)
    return support.hooks {
      ["luahook.json"] = text,
      ["PreToolUse/guard.lua"] = says "ran",
      ["PreToolUse.lua"] = says "top",
    }
  end

  for _, entry in ipairs { "PreToolUse/guard.lua", "PreToolUse/guard", "pre_tool_use/guard", "guard" } do
    it("disables " .. entry, function()
      local project = with_config(('{"disabled":[%q]}'):format(entry))
      assert.equal("top", project:run(testing.bash "ls").context)
    end)
  end

  it("may be empty", function() assert.same({ "top\nran" }, { with_config("\r\n"):run(testing.bash "ls").context }) end)

  for text, cause in pairs {
    ['{\n "limits": {},\n}'] = "line 3, column 1: expected a value (is there a comma too many?)",
    ["// note\n{}"] = "JSON has no comments",
    ['{"limit": {}}'] = "did you mean `limits`?",
    ['{"limits": {"seconds": "1"}}'] = "`limits.seconds` must be a number, not a string",
    ['{"limits": {"memory": 0}}'] = "`limits.memory` must be above zero",
    ['{"on_error": "allow"}'] = "must be warn, ask or deny",
    ['{"version": 2}'] = "upgrade luahook",
    ["[]"] = "must be an object",
    ["\255\254{\0"] = "UTF-16",
  } do
    it("that is broken asks: " .. cause, function() assert.asks(with_config(text):run(testing.bash "ls"), cause) end)
  end

  it("with a wrong value still runs the handlers that it does not switch off", function()
    local result = with_config('{"disabled":["PreToolUse/guard"],"on_error":"allow"}'):run(testing.bash "ls")
    assert.asks(result, "must be warn, ask or deny")
    assert.equal("top", result.context)
  end)

  it("runs nothing where it cannot be told what is switched off", function()
    local touch = 'io.open("ran", "w"):close() return function() end'
    for _, text in ipairs {
      '{"disabled":["PreToolUse","packs/p"],}',
      '{"disable":["PreToolUse","packs/p"]}',
      '{"disabled":"PreToolUse"}',
      '{"version":2}',
    } do
      local project = support.hooks {
        ["luahook.json"] = text,
        ["PreToolUse.lua"] = touch,
        ["packs/p/PreToolUse.lua"] = support.returning '"from the pack"',
      }
      local result = project:run(testing.bash "ls")
      assert.asks(result, "no handler runs")
      assert.same({}, { result.context, project:read "ran" })
    end
  end)
end)

describe("async handlers", function()
  it("share the directory's lib/ and options", function()
    local project = support.hooks {
      ["lib/word.lua"] = 'return "a"',
      ["luahook.json"] = '{"options":{"b":"b"}}',
      ["async/PostToolUse.lua"] = support.returning 'require "word" .. hook.options.b',
    }
    assert.equal("ab", project:run(testing.bash("ls", ""), { async = true }).context)
  end)

  it("decide nothing", function()
    local result = support
      .hooks({ ["async/PreToolUse.lua"] = support.returning '{ deny = "no" }' })
      :run(testing.bash "ls", { async = true })
    assert.tells_user(result, "an async handler decides nothing")
    assert.is_nil(result.decision)
  end)
end)

describe("the log", function()
  it("is the user's alone, is versioned, and holds no payload", function()
    local project = support.hooks { ["PreToolUse.lua"] = support.returning "{ deny = event.tool_input.command }" }
    project:run(testing.bash "echo hunter2")
    local entry = project:log()[1]
    assert.same(
      { 1, "PreToolUse", "PreToolUse.lua", "deny" },
      { entry.version, entry.event, entry.handler, entry.verdict }
    )
    assert.is_true(entry.microseconds > 0 and math.abs(entry.time - os.time()) < 600)
    assert.is_not.contains(project:read "~/.local/state/luahook/log.jsonl", "hunter2")
    assert.equal("700\n600\n", project:shell("cd ~/.local/state && stat -c %a luahook luahook/log.jsonl").stdout)
  end)

  it("follows XDG_STATE_HOME, and moves aside when it is full", function()
    local project = support.hooks { ["Stop.lua"] = support.handler 'print(("x"):rep(1 << 20))' }
    project.env.XDG_STATE_HOME = project:path "state"
    project:write("state/luahook/log.jsonl", ("old\n"):rep(1 << 20))
    project:run(testing.stop())
    assert.equal(4 << 20, #project:read "state/luahook/log.1.jsonl")
    assert.is_true(#project:read "state/luahook/log.jsonl" < 10000)
  end)
end)
