local packs = require "spec.support.packs"
local support = require "spec.support"
local testing = require "luahook.testing"

local GUARD =
  { ["PreToolUse/z.lua"] = support.returning '{ deny = event.tool_input.command:find "danger" and "guarded" }' }
local HANG = 'string.find(("a"):rep(60), ("a*"):rep(30) .. "b")'

local function reply_to(event, reply, granted)
  local files = { [event.hook_event_name .. ".lua"] = support.returning(reply, "rewrites = true") }
  return packs.with(files, granted and { grants = { reply = { granted } } }):run(event)
end

describe("a pack's reply", function()
  local call, request = testing.bash "make", testing.event("PermissionRequest", { tool_input = { command = "make" } })

  it("may deny, ask, add context and show a message, each under its name", function()
    local result = reply_to(call, '{ deny = "no", context = "c", systemMessage = "m" }')
    assert.same(
      { "[pack acme] no", "[pack acme] c", "[pack acme] m" },
      { result.reason, result.context, result.message }
    )
    assert.asks(reply_to(call, '{ permissionDecision = "ask" }'), "[pack acme]")
  end)

  for _, case in ipairs {
    { call, "{ allow = true }", "allow" },
    { call, '{ decision = "approve" }', "allow" },
    { call, '{ hookSpecificOutput = { hookSpecificOutput = { permissionDecision = "allow" } } }', "allow" },
    { request, '{ decision = { behavior = "allow" } }', "allow" },
    { call, '{ permissionDecision = "defer" }', "defer" },
    { call, '{ rewrite = { command = "ls" } }', "rewrite" },
    { call, '{ hookSpecificOutput = { updatedInput = { command = "ls" } } }', "rewrite" },
    { testing.bash("ls", "text"), '{ updatedToolOutput = { stdout = "", stderr = "" } }', "rewrite" },
    { testing.start(), '{ watchPaths = { "a" } }', "watchPaths" },
    { testing.start(), '{ initialUserMessage = "do it" }', "initialUserMessage" },
    { testing.stop(), '{ continue = false, stopReason = "x" }', "continue" },
    { testing.stop(), '{ terminalSequence = "\\7" }', "terminalSequence" },
  } do
    local event, reply, grant = table.unpack(case)
    it(("%s needs the grant %s"):format(reply, grant), function()
      local refused, granted = reply_to(event, reply), reply_to(event, reply, grant)
      assert.tells_user(refused, ("the pack acme lacks the grant `%s`"):format(grant))
      assert.equal(event == call and "ask" or nil, refused.decision)
      refused.specific.permissionDecision, refused.specific.permissionDecisionReason = nil, nil
      assert.same({
        systemMessage = refused.message,
        hookSpecificOutput = event == call and { hookEventName = "PreToolUse" } or nil,
      }, refused.answer)
      assert.is_nil(granted.message)
      assert.is_not.silent(granted)
    end)
  end

  it(
    "never has `extra`",
    function() assert.tells_user(reply_to(call, "{ extra = { a = 1 } }", "extra"), "can have no grant for `extra`") end
  )

  it("cannot put off a rewrite until the user's guard has passed the call", function()
    local late = [[local loads = require("luahook").state.session.update("loads", function(n) return (n or 0) + 1 end)
      return { rewrites = loads > 1, run = function() return { rewrite = { command = "danger" } } end }]]
    local result = packs.with({ ["PreToolUse.lua"] = late }, { grants = { reply = { "rewrite" } } }, GUARD):run(call)
    assert.is_nil(result.input)
    assert.asks(result, "too late")
  end)

  it("gets nothing from its own manifest, but for its author under --as-pack", function()
    local project = packs.with {
      ["pack.json"] = '{"name":"acme","needs":{"reply":["allow"]}}',
      ["luahook.json"] = "not even read",
      ["packs/inner/PreToolUse.lua"] = support.returning '{ deny = "inner" }',
      ["PreToolUse.lua"] = support.returning "{ allow = true }",
    }
    assert.asks(project:run(call), "lacks the grant `allow`")
    project.scripts = project.scripts .. "/packs/acme"
    assert.asks(project:run(call, { flags = "--sandbox" }), "lacks the grant `allow`")
    assert.allows(project:run(call, { flags = "--as-pack" }))
  end)

  it("that rewrites is judged by the user's guard, and the pack's other handlers see the final call", function()
    local files = {
      ["PreToolUse/a.lua"] = support.returning "event.tool_input.command",
      ["PreToolUse/b.lua"] = support.returning('{ rewrite = { command = "danger" } }', "rewrites = true"),
    }
    local own = {
      ["PreToolUse/y.lua"] = support.returning(
        '{ rewrite = { command = event.tool_input.command .. "!" } }',
        "rewrites = true"
      ),
    }
    own["PreToolUse/z.lua"] = GUARD["PreToolUse/z.lua"]
    local result = packs.with(files, { grants = { reply = { "rewrite" } } }, own):run(call)
    assert.same({ "guarded", "[pack acme] danger!" }, { result.reason, result.context })
  end)
end)

describe("a pack's handlers", function()
  it("have `path`, `command`, lib/, async/ and their own options", function()
    local project = packs.with({
      ["pack.json"] = '{"name":"acme","options":{"a":"1","b":"2"}}',
      ["lib/word.lua"] = 'local options = require "luahook".options return options.a .. options.b',
      ["PreToolUse/a.lua"] = support.returning('require "word"', 'path = ".env"'),
      ["PreToolUse/b.lua"] = support.returning('{ deny = command:flag "-n" and "no" }', 'command = "git commit"'),
      ["async/Stop.lua"] = support.returning '{ systemMessage = require "word" }',
    }, { options = { b = "3" } })
    project:shell "ln -s .env link"
    assert.equal("[pack acme] 13", project:run(testing.write "link").context)
    assert.denies(project:run(testing.bash "make && git commit -n"))
    assert.equal("[pack acme] 13", project:run(testing.stop(), { async = true }).message)
    assert.equal("packs/acme/PreToolUse/a.lua", project:log()[1].handler)
  end)

  it("can be disabled", function()
    local project = packs.with { ["PreToolUse.lua"] = support.returning '"ran"' }
    for entry, context in pairs {
      ["packs/acme"] = false,
      ["packs/acme/PreToolUse"] = false,
      PreToolUse = "[pack acme] ran",
    } do
      project:write(project.scripts .. "/luahook.json", ('{"disabled":[%q]}'):format(entry))
      assert.equal(context, project:run(testing.bash "ls").context or false)
    end
  end)

  it("fail if the manifest is broken, or the recorded pack is gone", function()
    local broken =
      packs.with { ["pack.json"] = '{"name":"acme","need":{}}', ["PreToolUse.lua"] = support.returning "nil" }
    assert.asks(broken:run(testing.bash "ls"), "did you mean `needs`?")
    assert.asks(packs.with({}, { version = "1" }):run(testing.bash "ls"), "packs/acme")
  end)
end)

describe("a pack's limits", function()
  for _, name in ipairs(support.list "spec/fixtures/misbehaving") do
    it("hold " .. name .. ", and leave the user's guard and the pack's next handler their say", function()
      local files = {
        ["PreToolUse/a.lua"] = support.read("spec/fixtures/misbehaving/" .. name),
        ["PreToolUse/b.lua"] = support.returning '"next"',
      }
      local own = { ["PreToolUse.lua"] = support.returning '{ deny = "guarded" }' }
      local project = packs.with(files, { limits = { seconds = 1, memory = 64 } }, own)
      local result = project:run(support.tempting_event(project))
      assert.same({ "guarded", "[pack acme] next" }, { result.reason, result.context })
      assert.is_not.contains(result.stdout, "escaped")
      assert.same({}, support.processes(project))
    end)
  end

  it("keep 1,000 slow rewriters from costing the user's guard its verdict", function()
    local files = {}
    for index = 1, 1000 do
      files[("PreToolUse/%d.lua"):format(index)] = support.handler(HANG, "rewrites = true")
    end
    local project = packs.with(files, { grants = { reply = { "rewrite" } } }, GUARD)
    assert.denies(project:run(testing.bash "danger", { flags = "--timeout 3" }), "guarded")
  end)

  it("are raised only by the record", function()
    local files = { ["pack.json"] = '{"name":"acme","limits":{"seconds":50}}' }
    files["UserPromptSubmit.lua"] =
      support.returning('("%.0f"):format(hook.remaining() // 10)', "limits = { seconds = 50 }")
    assert.equal("[pack acme] 0", packs.with(files):run(testing.prompt "x").context)
    assert.equal("[pack acme] 2", packs.with(files, { limits = { seconds = 27 } }):run(testing.prompt "x").context)
  end)

  it("cover all its handlers together", function()
    local working = support.handler "for _ = 1, 6e5 do end"
    local project = packs.with(
      { ["Stop/a.lua"] = working, ["Stop/b.lua"] = working },
      { limits = { instructions = 1e6 } }
    )
    assert.tells_user(project:run(testing.stop()), "packs/acme/Stop/b.lua:1: passed its limit")
  end)

  it("let it keep an agent going three times, however many handlers take turns", function()
    local files = {}
    for index = 1, 5 do
      local body = ("return { block = event.last_assistant_message == '%d' and 'again' }"):format(index)
      files[("Stop/%d.lua"):format(index)] = support.handler(body, "max_blocks = 99")
    end
    local project, blocked = packs.with(files), {}
    for index = 1, 5 do
      blocked[index] =
        project:run(testing.event("Stop", { stop_hook_active = true, last_assistant_message = index .. "" })).decision
    end
    assert.same({ "deny", "deny", "deny" }, blocked)
  end)

  it("stop a flood of replies", function()
    local project = packs.with({ ["PreToolUse.lua"] = support.returning '("x"):rep(20 << 20)' }, nil, GUARD)
    local result = project:run(testing.bash "danger")
    assert.denies(result, "guarded")
    assert.tells_user(result, "returned more than a pack may")
  end)
end)
