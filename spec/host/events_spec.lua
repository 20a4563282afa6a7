local json = require "dkjson"
local support = require "spec.support"
local testing = require "luahook.testing"

local function answer_to(name, reply, fields, keys)
  local project = support.hooks { [name .. ".lua"] = support.returning(reply, keys) }
  return project:run(testing.event(name, fields))
end

local function specific(name, members)
  return ('{"hookSpecificOutput":{"hookEventName":"%s",%s}}\n'):format(name, members)
end

local function words(text)
  local set = {}
  for word in text:gmatch "%S+" do
    set[word] = true
  end
  return set
end

local TAKES_CONTEXT = words [[SessionStart Setup UserPromptSubmit UserPromptExpansion PreToolUse PostToolUse
  PostToolUseFailure PostToolBatch Stop SubagentStart SubagentStop PostModelSwitch Notification]]
local BLOCKS =
  words [[UserPromptSubmit UserPromptExpansion PostToolUse PostToolUseFailure PostToolBatch Stop SubagentStop
  TaskCreated TaskCompleted TeammateIdle PreCompact Elicitation ElicitationResult ConfigChange]]
local DECIDES = words "PreToolUse PreSkillShellCommand PreModelSwitch"

describe("every event", function()
  it("is one of 35", function() assert.equal(35, #support.EVENTS) end)

  for _, name in ipairs(support.EVENTS) do
    if name ~= "WorktreeCreate" then
      it(name .. " says no in its own way, or explains that it cannot", function()
        local result = answer_to(name, '{ deny = "no" }')
        if BLOCKS[name] then
          assert.equal('{"decision":"block","reason":"no"}\n', result.stdout)
        elseif DECIDES[name] then
          assert.equal(specific(name, '"permissionDecision":"deny","permissionDecisionReason":"no"'), result.stdout)
        elseif name == "PermissionRequest" then
          assert.equal(specific(name, '"decision":{"behavior":"deny","message":"no"}'), result.stdout)
        else
          assert.tells_user(result, "`deny` is not a field of " .. name)
          assert.same({ systemMessage = result.message }, result.answer)
        end
      end)

      it(name .. " takes context only if the client does", function()
        local result = answer_to(name, '{ context = "fact" }')
        if TAKES_CONTEXT[name] then
          assert.equal(specific(name, '"additionalContext":"fact"'), result.stdout)
        elseif name == "PreCompact" then
          assert.equal("fact\n", result.stdout)
          assert.equal("Context:\n{}\n", answer_to(name, '{ context = "{}" }').stdout)
        else
          assert.tells_user(result, "`context` is not a field of " .. name)
        end
      end)
    end
  end

  it("that the client really sent reaches a handler whole, and a silent handler gives no answer", function()
    local count = 0
    for _, file in ipairs(support.list "spec/fixtures/events") do
      local name = file:match "^(%a+).*%.json$"
      if name and name ~= "WorktreeCreate" then
        local project =
          support.hooks { [name .. ".lua"] = support.handler 'hook.fs.write("seen", hook.json.encode(event))' }
        local event = support.read("spec/fixtures/events/" .. file)
        assert.silent(project:run(event))
        assert.equal(event, project:read "seen" .. "\n")
        count = count + 1
      end
    end
    assert.equal(71, count)
  end)
end)

describe("the protocol's own fields", function()
  local placed = {
    { "SessionStart", 'initialUserMessage = "go"', '"initialUserMessage":"go"' },
    { "SessionStart", 'sessionTitle = "t", reloadSkills = true', '"sessionTitle":"t","reloadSkills":true' },
    { "SessionStart", "watchPaths = {}", '"watchPaths":[]' },
    { "UserPromptSubmit", "suppressOriginalPrompt = true", '"suppressOriginalPrompt":true' },
    { "PreToolUse", 'permissionDecision = "defer"', '"permissionDecision":"defer"' },
    { "PermissionDenied", "retry = true", '"retry":true' },
    { "PostToolUse", 'classifierContext = "c"', '"classifierContext":"c"' },
    { "Elicitation", 'action = "accept", content = {}', '"action":"accept","content":{}' },
    { "MessageDisplay", 'displayContent = ""', '"displayContent":""' },
    { "FileChanged", 'watchPaths = { "/a" }', '"watchPaths":["/a"]' },
  }
  for _, case in ipairs(placed) do
    local name, given, written = table.unpack(case)
    it(("%s places %s, given flat or nested"):format(name, given), function()
      assert.equal(specific(name, written), answer_to(name, "{ " .. given .. " }").stdout)
      local nested = ("{ hookSpecificOutput = { hookEventName = %q, %s } }"):format(name, given)
      assert.equal(specific(name, written), answer_to(name, nested).stdout)
    end)
  end

  it("come in a fixed order", function()
    local reply =
      [[{ terminalSequence = "\7", context = "c", systemMessage = "m", stopReason = "s", continue = false }]]
    local expected = '{"continue":false,"stopReason":"s","systemMessage":"m","terminalSequence":"\\u0007",'
    assert.equal(
      expected .. specific("SessionStart", '"additionalContext":"c"'):sub(2),
      answer_to("SessionStart", reply).stdout
    )
  end)

  it("are checked down to a permission update's rules", function()
    local update = '{ type = "addRules", rules = %s, behavior = "allow", destination = "session" }'
    local function request(rules)
      local reply = '{ decision = { behavior = "allow", updatedPermissions = { %s } } }'
      return answer_to("PermissionRequest", reply:format(update:format(rules)))
    end
    assert.contains(request("{}").stdout, '"updatedPermissions":[{"type":"addRules","rules":[],"behavior":"allow"')
    local result = request '{ { toolname = "Bash" } }'
    assert.tells_user(result, "did you mean `toolName`?")
    assert.is_nil(result.decision)
  end)

  for reply, cause in pairs {
    ["{ sessionTitle = 5 }"] = "`sessionTitle` must be a string, not a number",
    ["{ sessionTitle = hook.json.null }"] = "`sessionTitle` must be a string, not null",
    ['{ watchPaths = ".env" }'] = "`watchPaths` must be a list, not a string",
    ["{ watchPaths = { 1 } }"] = "`watchPaths[1]` must be a string",
    ['{ decision = "block" }'] = "SessionStart cannot be blocked",
    ['{ hookSpecificOutput = { hookEventName = "Stop" } }'] = '`hookEventName` must be "SessionStart"',
    ["{ extra = { sessionTitle = 1 } }"] = "take it out of `extra`",
    ["true"] = "returned a boolean",
  } do
    it("refuse " .. reply, function()
      local result = answer_to("SessionStart", reply)
      assert.tells_user(result, cause)
      assert.same({}, result.specific)
    end)
  end

  it("do not include defer on a model switch", function()
    local result = answer_to("PreModelSwitch", '{ permissionDecision = "defer" }')
    assert.tells_user(result, "PreModelSwitch cannot defer")
    assert.is_nil(result.decision)
  end)
end)

describe("shorthands", function()
  it(
    "that are false say nothing",
    function() assert.silent(answer_to("PreToolUse", "{ deny = false, allow = false }")) end
  )

  it("take a string for context, but not on the Stop events", function()
    assert.adds_context(answer_to("UserPromptSubmit", '"fact"'), "fact")
    local result = answer_to("Stop", '"fact"')
    assert.tells_user(result, "return { block = text }")
    assert.is_nil(result.context)
  end)

  it("of another event name the file and what this event takes", function()
    local result = answer_to("Stop", '{ ask = "x" }')
    assert.tells_user(result, "Stop.lua:1: `ask` is not a field of Stop, which takes deny, block, context")
    assert.same({ systemMessage = result.message }, result.answer)
  end)

  it("pass `extra` on, except beside a refusal", function()
    assert.equal(specific("PreToolUse", '"novel":[1]'), answer_to("PreToolUse", "{ extra = { novel = { 1 } } }").stdout)
    assert.is_nil(answer_to("PreToolUse", '{ deny = "no", extra = { novel = 1 } }').specific.novel)
  end)
end)

describe("WorktreeCreate", function()
  it("prints the bare path", function()
    local result = answer_to("WorktreeCreate", '{ worktreePath = "/w/" .. event.name }', { name = "a b" })
    assert.same({ 0, "/w/a b\n" }, { result.status, result.stdout })
  end)

  for reply, cause in pairs {
    ["nil"] = "no handler returned",
    ['{ deny = "full" }'] = "full",
    ['error "boom"'] = "boom",
  } do
    it("exits 1 with the cause after " .. reply, function()
      local result = answer_to("WorktreeCreate", reply)
      assert.same({ 1, "" }, { result.status, result.stdout })
      assert.contains(result.stderr, cause)
    end)
  end
end)

describe("an event that the binary does not know", function()
  it("still runs its handlers", function()
    local result = answer_to("FutureEvent", '{ context = "c", extra = { x = 1 } }')
    assert.same(
      { hookEventName = "FutureEvent", additionalContext = "c", x = 1 },
      json.decode(result.stdout).hookSpecificOutput
    )
  end)
end)

describe("a skill's inline command", function()
  local event = testing.event("PreSkillShellCommand", { tool_name = "Bash", tool_input = { command = "make" } })

  it("is not approved by an `allow` that was meant for the rewritten command", function()
    local handler = support.returning('{ allow = true, rewrite = { command = "make -n" } }', "rewrites = true")
    assert.silent(support.hooks({ ["PreToolUse.lua"] = handler }):run(event))
  end)

  it("is judged by the PreToolUse handlers that match Bash", function()
    local project = support.hooks {
      ["PreToolUse/a.lua"] = support.returning('{ deny = "bash" }', 'matcher = "Bash"'),
      ["PreToolUse/b.lua"] = support.returning('{ deny = "write" }', 'matcher = "Write"'),
    }
    local expected = specific("PreSkillShellCommand", '"permissionDecision":"deny","permissionDecisionReason":"bash"')
    assert.equal(expected, project:run(event).stdout)
  end)

  it(
    "drops their rewrites and context, and guards see what will really run",
    function()
      assert.silent(support
        .hooks({
          ["PreToolUse/a.lua"] = support.returning(
            '{ rewrite = { command = "ls" }, context = "c" }',
            "rewrites = true"
          ),
          ["PreToolUse/b.lua"] = support.returning '{ deny = event.tool_input.command ~= "make" and "changed" }',
        })
        :run(event))
    end
  )
end)
