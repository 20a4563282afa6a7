local support = require "spec.support"
local testing = require "luahook.testing"

local BOOM = support.handler 'error "boom"'

describe("a failing handler", function()
  it("asks on PreToolUse, with file, line, cause and fix", function()
    local project = support.hooks { ["PreToolUse/a.lua"] = 'return function()\n  return {\n    denny = "x",\n  }\nend' }
    local cause = "PreToolUse/a.lua:3: `denny` is not a field of PreToolUse; did you mean `deny`?"
    local result = project:run(testing.bash "ls")
    assert.asks(result, cause)
    assert.tells_user(result, cause)
    assert.same({ "failed", cause }, { project:log()[1].verdict, project:log()[1].failure })
  end)

  for body, cause in pairs {
    ["return { deny = reasn }"] = "a.lua:1: `reasn` is not defined",
    ["\nerror {}"] = "a.lua:2: raised a table value",
    ['\n\nrequire "broken"'] = "a.lua:3: lib/broken.lua:1: inner",
    ['require "absent"'] = "there is no lib/absent.lua",
    ["return hook.gti"] = "did you mean `git`?",
    ["hook.fs.read()"] = "a.lua:1: ",
    ['error "\\27[2J"'] = "\\x1b[2J",
    ['os.execute "kill -KILL $PPID"'] = "crashed or was killed",
  } do
    it("is explained: " .. cause, function()
      local project =
        support.hooks { ["PreToolUse/a.lua"] = support.handler(body), ["lib/broken.lua"] = 'error "inner"' }
      assert.asks(project:run(testing.bash "ls"), cause)
    end)
  end

  it("says once what the question is about, and not beside a refusal", function()
    local project = support.hooks { ["PreToolUse/a.lua"] = BOOM, ["PreToolUse/b.lua"] = BOOM }
    local _, count = project:run(testing.bash "ls").reason:gsub("has not been fully checked", "")
    assert.equal(1, count)
    project:write(project.scripts .. "/PreToolUse/c.lua", support.returning '{ deny = "No." }')
    assert.equal("No.", project:run(testing.bash "ls").reason)
  end)

  it("is shown once a session, and asks every time", function()
    local project = support.hooks { ["PreToolUse.lua"] = BOOM }
    assert.tells_user(project:run(testing.bash "ls"), "boom")
    local again = project:run(testing.bash "ls")
    assert.asks(again, "boom")
    assert.is_nil(again.message)
    assert.tells_user(project:run(testing.event("PreToolUse", { session_id = "../other" })), "boom")
  end)

  it("leaves every other handler to run, once", function()
    local counting = support.handler 'hook.fs.append("runs", "x") return "ran"'
    local project = support.hooks {
      ["PreToolUse/a.lua"] = counting,
      ["PreToolUse/b.lua"] = support.handler "os.exit(0)",
      ["PreToolUse/c.lua"] = counting,
    }
    assert.equal("ran\nran", project:run(testing.bash "ls").context)
    assert.equal("xx", project:read "runs")
  end)

  for _, reply in ipairs {
    '{ deny = "no", bogus = 1 }',
    '{ deny = "no", context = print }',
    "{ deny = true }",
    '{ hookSpecificOutput = { permissionDecision = "deny", additionalContext = 0 / 0 } }',
  } do
    it("still refuses with " .. reply .. ", but never keeps an agent from stopping", function()
      local project = support.hooks {
        ["PreToolUse.lua"] = support.returning(reply, 'on_error = "warn"'),
        ["Stop.lua"] = support.returning(reply, 'on_error = "deny"'),
      }
      assert.denies(project:run(testing.bash "ls"))
      local stop = project:run(testing.stop())
      assert.same({ systemMessage = stop.message }, stop.answer)
    end)
  end

  it("follows its own on_error, and else the directory's", function()
    local function decision(config, keys, event)
      event = event or testing.bash "ls"
      local scripts =
        { ["luahook.json"] = config, [event.hook_event_name .. ".lua"] = support.handler('error "boom"', keys) }
      return support.hooks(scripts):run(event).decision
    end
    assert.equal("deny", decision("{}", 'on_error = "deny"'))
    assert.is_nil(decision '{"on_error":"warn"}')
    assert.equal("ask", decision('{"on_error":"warn"}', 'on_error = "ask"'))
    assert.is_nil(decision("{}", nil, testing.prompt "x"))
    assert.equal("deny", decision("{}", 'on_error = "deny"', testing.prompt "x"))
  end)

  it("keeps a permission request from being allowed", function()
    local project = support.hooks {
      ["PermissionRequest/a.lua"] = support.returning "{ allow = true }",
      ["PermissionRequest/b.lua"] = BOOM,
    }
    local result = project:run(testing.event "PermissionRequest")
    assert.same({ systemMessage = result.message }, result.answer)
  end)

  it("asks even beside a `defer`, which the client ignores when it has a terminal", function()
    for _, name in ipairs { "a", "z" } do
      local scripts = { ["PreToolUse/m.lua"] = support.returning '{ permissionDecision = "defer" }' }
      scripts["PreToolUse/" .. name .. ".lua"] = BOOM
      assert.asks(support.hooks(scripts):run(testing.bash "ls"), "boom")
    end
  end)

  it("is one whose keys or reply would be inherited", function()
    for _, source in ipairs {
      'return setmetatable({ run = function() return { allow = true } end }, { __index = { matcher = "Read" } })',
      support.returning 'setmetatable({}, { __index = { deny = "no" } })',
    } do
      assert.asks(support.hooks({ ["PreToolUse.lua"] = source }):run(testing.bash "ls"), "return a plain table")
    end
  end)

  describe("on PostToolUse", function()
    local REDACTOR = support.returning('{ rewrite = { stdout = "x" } }', "rewrites = true")
    local QUOTER = support.returning '"saw " .. event.tool_response.stdout'
    local function withholds(project, event)
      local result = project:run(event or testing.bash("env", "SECRET"))
      assert.tells_user(result, "luahook: ")
      return result.output ~= nil and result.output.stdout:find "withheld" ~= nil
    end

    it("withholds the output when a rewriter stops loading, in any session", function()
      for file, broken in pairs { ["PostToolUse.lua"] = "oops", ["lib/redact.lua"] = "return 1 +" } do
        local project =
          support.hooks { ["PostToolUse.lua"] = 'return (require "redact")', ["lib/redact.lua"] = REDACTOR }
        local earlier = testing.bash("env", "SECRET")
        earlier.session_id = "earlier"
        assert.equal("x", project:run(earlier).output.stdout)
        project:write(project.scripts .. "/" .. file, broken)
        assert.is_true(withholds(project))
      end
    end)

    it("remembers a rewriter in another worktree, and after the project is renamed", function()
      for _, move in ipairs { "git worktree add -q ../other", "mv ../project ../other" } do
        local project = support.hooks({ ["PostToolUse.lua"] = REDACTOR }):repository()
        project:run(testing.bash("env", "SECRET"))
        assert.equal(0, project:shell(move).status)
        project.root = project.root:gsub("project$", "other")
        project.scripts, project.env.CLAUDE_PROJECT_DIR = project:path ".claude/luahook", project.root
        project:write(project.scripts .. "/PostToolUse.lua", "oops")
        assert.is_true(withholds(project))
      end
    end)

    it("lets it through when a file that never rewrote stops loading, whatever its text", function()
      local project =
        support.hooks { ["PostToolUse/format.lua"] = support.returning "nil", ["PostToolUse/r.lua"] = REDACTOR }
      project:run(testing.bash("env", "SECRET"))
      project:write(project.scripts .. "/PostToolUse/format.lua", "-- rewrite the file; rewrites = true\noops")
      assert.is_false(withholds(project))
    end)

    it("withholds a secret from the model and from other handlers when a file has never loaded", function()
      local scripts = { ["PostToolUse/a.lua"] = QUOTER, ["PostToolUse/b.lua"] = "string.find = nil return (nil)()" }
      local project = support.hooks(scripts, { [".env"] = "DB_PASSWORD=t7Vq2Lx9RkPz4Wm8" })
      for _, secret in ipairs { "t7Vq2Lx9RkPz4Wm8", "ghp_" .. "Zq3Xv8Lm2Rt7Kp4Wn9Bc5Hd1Fg6Js0Ya8Ue2" } do
        local result = project:run(testing.bash("make", "got " .. secret))
        assert.contains(result.output.stdout, "withheld")
        assert.is_nil(result.stdout:find(secret, 1, true))
      end
      assert.is_nil(project:run(testing.bash("make", "built 3 targets")).output)
    end)

    it("withholds any output when such a file is named as a redactor, or ends the worker", function()
      for name, source in pairs { secrets = "oops", ["10-Redact-names"] = "oops", other = "os.exit(0)" } do
        assert.is_true(withholds(support.hooks { ["PostToolUse/" .. name .. ".lua"] = source }))
      end
    end)

    it("withholds it where the file may be a rewriter", function()
      local misspelt = support.returning("nil", 'rewrites = true, matchr = "Bash"')
      assert.is_true(withholds(support.hooks { ["PostToolUse.lua"] = misspelt }))
      local homeless = support.hooks { ["PostToolUse.lua"] = "oops" }
      homeless.env.HOME = false
      assert.is_true(withholds(homeless))
      local pack = { ["packs/acme/PostToolUse.lua"] = "oops" }
      assert.is_false(withholds(support.hooks(pack)))
      pack["luahook.json"] = '{"packs":{"acme":{"grants":{"reply":["rewrite"]}}}}'
      assert.is_true(withholds(support.hooks(pack)))
    end)

    it("withholds it when a broken luahook.json keeps a rewriter from running", function()
      for _, file in ipairs { "PostToolUse.lua", "packs/acme/PostToolUse.lua" } do
        local project = support.hooks { ["luahook.json"] = "{", [file] = REDACTOR }
        assert.is_true(withholds(project))
        local repair = testing.tool("Read", { file_path = ".claude/luahook/luahook.json" }, { stdout = "{" })
        assert.is_nil(project:run(repair).output)
      end
    end)

    for what, redactor in pairs {
      raises = support.handler('error "boom"', "rewrites = true"),
      exits = support.handler("os.exit(0)", "rewrites = true"),
      ["gives a wrong shape"] = support.returning("{ rewrite = { stdout = 1 } }", "rewrites = true"),
      ["lacks `rewrites`"] = support.returning '{ rewrite = { stdout = "x" } }',
    } do
      it("shows later handlers only the withheld output when a redactor " .. what, function()
        local scripts =
          { ["PostToolUse/a.lua"] = redactor, ["PostToolUse/b.lua"] = QUOTER, ["packs/p/PostToolUse.lua"] = QUOTER }
        local result = support.hooks(scripts):run(testing.bash("env", "SECRET"))
        assert.equal(2, select(2, result.context:gsub("saw %[withheld", "")))
        assert.is_not.contains(result.stdout, "SECRET")
      end)
    end
  end)

  it("that exits makes each waiting file load once more, and no oftener", function()
    local scripts = {}
    for index = 1, 20 do
      scripts[("PreToolUse/%02d.lua"):format(index)] =
        'require("luahook").fs.append("loads", "x") return function() os.exit(0) end'
    end
    local project = support.hooks(scripts)
    assert.asks(project:run(testing.bash "ls"), "exit")
    assert.equal(20 + 19, #project:read "loads")
  end)

  it("is one that claims to rewrite only when it is loaded again", function()
    local project = support.hooks {
      ["PreToolUse/a.lua"] = support.handler "io.open('again', 'w'):close() os.exit(0)",
      ["PreToolUse/b.lua"] = support.returning('{ rewrite = { command = "x" } }', "rewrites = io.open 'again' ~= nil"),
      ["PreToolUse/c.lua"] = support.returning "nil",
    }
    local result = project:run(testing.bash "ls")
    assert.asks(result, "loaded again")
    assert.is_nil(result.input)
  end)

  it("that does not load asks for every tool, except for reading the scripts", function()
    local project = support.hooks { ["PreToolUse/a.lua"] = 'return { matcher = "Bash"' }
    project:shell "ln -s ../../secret .claude/luahook/link; mkfifo .claude/luahook/PreToolUse/fifo.lua"
    assert.asks(project:run(testing.read "README.md"), "PreToolUse/a.lua:1: '}' expected")
    assert.asks(project:run(testing.write ".claude/luahook/PreToolUse/a.lua"), "is a FIFO")
    assert.asks(project:run(testing.read ".claude/luahook/link"), "PreToolUse/a.lua")
    assert.is_nil(project:run(testing.read ".claude/luahook/PreToolUse/a.lua").decision)
  end)

  it("among hundreds does not bury the model in causes", function()
    local scripts = {}
    for index = 1, 200 do
      scripts[("PreToolUse/%03d.lua"):format(index)] = BOOM
    end
    local result = support.hooks(scripts):run(testing.bash "ls")
    assert.equal(10, select(2, result.reason:gsub("boom", "")))
    assert.tells_user(result, "190 more handlers failed")
  end)
end)
