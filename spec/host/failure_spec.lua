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
    local function withholds(scripts)
      local result = support.hooks(scripts):run(testing.bash("env", "SECRET"))
      assert.tells_user(result, "luahook: ")
      return result.output ~= nil and result.output.stdout:find "withheld" ~= nil
    end

    it("withholds the output when the rewriter is in a module that is broken or gone", function()
      local scripts = { ["PostToolUse.lua"] = 'return require("team.hooks").redactor' }
      assert.is_true(withholds(scripts))
      scripts["lib/team/hooks/init.lua"] = "return { redactor = require 'redact', other = function() end }"
      scripts["lib/redact.lua"] = REDACTOR .. " oops"
      assert.is_true(withholds(scripts))
    end)

    it("lets it through when no module rewrites", function()
      assert.is_false(withholds { ["PostToolUse.lua"] = 'local a = require "gone" return function() a() end' })
      assert.is_false(withholds { ["PostToolUse.lua"] = 'return require "a"', ["lib/a.lua"] = 'require "a" oops' })
    end)

    it(
      "withholds it when a broken luahook.json costs a pack's rewriter its grant",
      function() assert.is_true(withholds { ["luahook.json"] = "{", ["packs/acme/PostToolUse.lua"] = REDACTOR }) end
    )
  end)

  it("that does not load asks for every tool, except for reading the scripts", function()
    local project = support.hooks { ["PreToolUse/a.lua"] = 'return { matcher = "Bash"' }
    project:shell "ln -s ../../secret .claude/luahook/link; mkfifo .claude/luahook/PreToolUse/fifo.lua"
    assert.asks(project:run(testing.read "README.md"), "PreToolUse/a.lua:1: '}' expected")
    assert.asks(project:run(testing.write ".claude/luahook/PreToolUse/a.lua"), "is a FIFO")
    assert.asks(project:run(testing.read ".claude/luahook/link"))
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
