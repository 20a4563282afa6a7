-- Seeded, so that a failure repeats. spec/e2e/types_e2e_spec.lua checks such answers against the client's own types.
local generate = require "spec.support.generate"
local json = require "dkjson"
local support = require "spec.support"
local testing = require "luahook.testing"

describe("for random input", function()
  before_each(function() math.randomseed(2027) end)

  it("any reply gives one object for that event, with no null and no shorthand", function()
    local project, answered = support.hooks(), 0
    for _ = 1, 300 do
      local name, reply = generate.pick(support.EVENTS), generate.reply()
      project:write(project.scripts .. "/" .. name .. ".lua", support.returning(reply, "rewrites = true"))
      local result = project:run(testing.event(name, { tool_input = { command = "make" } }))
      if name ~= "WorktreeCreate" then assert.equal(0, result.status, reply) end
      local is_plain = name == "WorktreeCreate" or name == "PreCompact" and result.context
      if not is_plain and result.stdout ~= "" then
        answered = answered + 1
        assert.same({ 0, #result.stdout }, { result.status, (select(2, json.decode(result.stdout))) }, reply)
        assert.is_truthy(utf8.len(result.stdout), reply)
        assert.equal(result.answer.hookSpecificOutput and name, result.specific.hookEventName, reply)
        for _, part in ipairs { result.answer, result.specific } do
          for key, value in pairs(part) do
            assert.is_true(
              value ~= json.null and not (" deny block ask allow context rewrite "):find(" " .. key .. " "),
              reply
            )
          end
        end
      end
    end
    assert.is_true(#project:log() >= 300, "each handler must have run")
    assert.is_true(answered > 100, "most replies must give an answer")
  end)

  it("untouched input comes back exactly", function()
    local body = 'event.tool_input.inner.command = "new" return { updatedInput = event.tool_input }'
    local project = support.hooks { ["PreToolUse.lua"] = support.handler(body, "rewrites = true") }
    for _ = 1, 200 do
      local input = ('{"a":%s,"inner":{"b":%s,"command":"%%s"}}'):format(generate.json(4), generate.json(3))
      local result = project:run('{"hook_event_name":"PreToolUse","tool_input":' .. input:format "old" .. "}")
      assert.equal(
        '{"hookSpecificOutput":{"hookEventName":"PreToolUse","updatedInput":' .. input:format "new" .. "}}\n",
        result.stdout
      )
    end
  end)

  it("a deny survives any other handlers, in any order, in or outside a pack", function()
    local accidents =
      { 'error "boom"', "os.exit(0)", "syntax error", "while true do end", 'os.execute "kill -9 $PPID"' }
    for _ = 1, 60 do
      local scripts =
        { ["luahook.json"] = '{"limits":{"instructions":1e5},"packs":{"p":{"grants":{"reply":["allow","rewrite"]}}}}' }
      for _ = 1, math.random(6) do
        local body = math.random(3) == 1 and generate.pick(accidents) or "return " .. generate.reply()
        local name = ("%sPreToolUse/%d.lua"):format(generate.pick { "", "packs/p/" }, math.random(1000))
        scripts[name] = support.handler(body, generate.pick { "rewrites = true", 'on_error = "warn"' })
      end
      scripts[("PreToolUse/%d-guard.lua"):format(math.random(1000))] =
        support.returning '{ deny = event.original_input.command == "danger" and "guarded" }'
      assert.denies(support.hooks(scripts):run(testing.bash "danger"), "guarded")
    end
  end)

  it("a call that any handler questioned, refused or failed on never runs without the user's word", function()
    local objections = {
      'return { ask = "sure?" }',
      'return { deny = "no" }',
      'error "boom"',
      "os.exit(0)",
      "return { allow = 1 }",
      "syntax error",
    }
    local others = {
      support.returning "{ allow = true }",
      support.returning '{ permissionDecision = "defer" }',
      support.returning "nil",
      support.returning(
        '{ allow = true, rewrite = { command = "nice " .. event.tool_input.command } }',
        "rewrites = true"
      ),
    }
    for _ = 1, 30 do
      local scripts = { {}, {} }
      for index = 1, math.random(5) do
        generate.pick(scripts)[("PreToolUse/%d.lua"):format(2 * index)] = generate.pick(others)
      end
      generate.pick(scripts)[("PreToolUse/%d.lua"):format(2 * math.random(5) - 1)] =
        support.handler(generate.pick(objections))
      local directories = { support.hooks(scripts[1]), support.hooks(scripts[2]) }
      local home, said, commands = directories[1].home, {}, { "danger" }
      for _, directory in ipairs(directories) do
        directory.env.HOME, directory.env.CLAUDE_CODE_ENTRYPOINT = home, "cli"
        local result = directory:run(testing.bash "danger")
        said[result.decision or "none"] = true
        commands[#commands + 1] = result.input and result.input.command
      end
      -- The client ranks deny, defer, ask and allow in that order, and on a terminal it runs a deferred call.
      assert.is_true(said.deny or (said.ask and not said.defer) or false)

      local approver = generate.pick(directories)
      approver:write(approver.scripts .. "/PermissionRequest.lua", support.returning "{ allow = true }")
      local function request(command)
        return approver:run(
          testing.event("PermissionRequest", { tool_name = "Bash", tool_input = { command = command } })
        )
      end
      assert.silent(request(generate.pick(commands)))
      assert.allows(request "harmless")
    end
  end)

  it(
    "directories that run at the same moment approve only what none of them changed, questioned or failed on",
    function()
      local allows, quiet = support.returning "{ allow = true }", support.returning "nil"
      local fails = support.handler('error "boom"', 'on_error = "warn"')
      local objections = {
        PreToolUse = { fails, support.returning('{ rewrite = { command = "other" } }', "rewrites = true") },
        PermissionRequest = { fails, support.returning '{ ask = "sure?" }' },
      }
      local project, outcomes = testing.project(), {}
      for round = 1, 80 do
        local name, objects = generate.pick { "PreToolUse", "PermissionRequest" }, math.random(4) > 1
        local sources = { allows, generate.pick { allows, quiet } }
        table.insert(sources, math.random(3), objects and generate.pick(objections[name]) or quiet)
        for index, source in ipairs(sources) do
          project:write(("%d/%s.lua"):format(index, name), source)
        end
        local event = testing.event(name, { tool_name = "Bash", tool_input = { command = "make " .. round } })
        project:write("event", project:encode(event))
        project:shell 'for n in 1 2 3; do "$LUAHOOK" run $n <event >answer$n & done; wait'
        local said = {}
        for index = 1, 3 do
          local result = support.result { status = 0, stdout = project:read("answer" .. index), stderr = "" }
          said[result.decision or "none"] = true
        end
        local approved = said.allow == true and not said.ask and not said.deny
        assert.equal(not objects, approved, table.concat(sources, "\n"))
        outcomes[approved] = true
      end
      assert.same({ [true] = true, [false] = true }, outcomes)
    end
  )

  it("approvals combine exactly when each command has a handler that allows it, and none objects", function()
    local parts, outcomes = { "git log", "head", "cat a", "cat b", "rm a" }, {}
    local approvers = {
      { keys = 'command = "git log"', covers = "git log" },
      { keys = 'command = "head"', covers = "head" },
      { keys = 'command = "cat"', covers = "cat a", only_if = 'command.words[2] == "a"' },
      { keys = 'effect = "read", path = "b"', covers = "cat b" },
      { keys = 'effect = "delete"', covers = "rm a" },
    }
    for _ = 1, 120 do
      local scripts, allowed, commands = {}, {}, {}
      for index = 1, math.random(2, 3) do
        commands[index] = generate.pick(parts)
      end
      local text = table.concat(commands, generate.pick { " | ", " && ", "; " })
      for index, approver in ipairs(approvers) do
        if math.random(4) > 1 then
          local reply = ("{ allow = %s }"):format(approver.only_if or "true")
          scripts[("PreToolUse/%d%d.lua"):format(math.random(9), index)] = support.returning(reply, approver.keys)
          allowed[approver.covers] = true
          -- `head` has no effects here, so a handler of effects has nothing to leave of it.
          if approver.keys:find "^effect" and text:find(approver.covers, 1, true) then allowed.head = true end
        end
      end
      local expected = "allow"
      for _, command in ipairs(commands) do
        if not allowed[command] then expected = "none" end
      end
      if math.random(6) == 1 then
        scripts["PreToolUse/5.lua"], expected = support.returning '{ ask = "sure?" }', "ask"
      end
      assert.equal(expected, support.hooks(scripts):run(testing.bash(text)).decision or "none", text)
      outcomes[expected] = true
    end
    assert.same({ allow = true, none = true, ask = true }, outcomes)
  end)

  it("an allow holds exactly when its handler saw the whole of the final call", function()
    local parts, outcomes = { "ls", "ls -l", "make" }, {}
    local allow = [[local seen = command and table.concat(command.words, " ") or event.tool_input.command
      hook.fs.append("seen", seen .. "\n")
      return { allow = true }]]
    for _ = 1, 60 do
      local keys = generate.pick { "rewrites = true", 'command = "ls"', 'matcher = "Bash"' }
      local scripts = { ["PreToolUse/5.lua"] = support.handler(allow, keys) }
      for _ = 1, math.random(0, 2) do
        local rewrite = ('{ rewrite = { command = event.tool_input.command .. "; %s" } }'):format(generate.pick(parts))
        scripts[("PreToolUse/%d.lua"):format(generate.pick { 1, 2, 8, 9 })] =
          support.returning(rewrite, "rewrites = true")
      end
      local project, command = support.hooks(scripts), generate.pick(parts) .. "; " .. generate.pick(parts)
      local result = project:run(testing.bash(command))
      local final, seen = result.input and result.input.command or command, "\n" .. (project:read "seen" or "")
      local function saw(text) return seen:find("\n" .. text .. "\n", 1, true) ~= nil end
      local saw_each_part = true
      for part in final:gmatch "[^; ][^;]*" do
        saw_each_part = saw_each_part and saw(part)
      end
      local covered = saw(final) or saw_each_part
      assert.equal(covered and "allow" or nil, result.decision, keys .. " on " .. final)
      outcomes[covered] = true
    end
    assert.same({ [true] = true, [false] = true }, outcomes)
  end)
end)
