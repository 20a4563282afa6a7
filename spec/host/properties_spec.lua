-- Seeded, so that a failure repeats. spec/e2e/types_e2e_spec.lua checks such answers against the client's own types.
local generate = require "spec.support.generate"
local json = require "dkjson"
local support = require "spec.support"
local testing = require "luahook.testing"

describe("for random input", function()
  before_each(function() math.randomseed(2027) end)

  it("any reply gives one object for that event, with no null and no shorthand", function()
    local project = support.hooks()
    for _ = 1, 300 do
      local name, reply = generate.pick(support.EVENTS), generate.reply()
      project:write(project.scripts .. "/" .. name .. ".lua", support.returning(reply, "rewrites = true"))
      local result = project:run(testing.event(name, { tool_input = { command = "make" } }))
      if name ~= "WorktreeCreate" and result.stdout ~= "" then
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
end)
