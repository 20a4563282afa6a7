local support = require "spec.support"

local function with_input(input) return ('{"hook_event_name":"PreToolUse","tool_input":%s}'):format(input) end

local function rewriter(body) return support.hooks { ["PreToolUse.lua"] = support.handler(body, "rewrites = true") } end

local function rewritten(project, input)
  local stdout = project:run(with_input(input)).stdout
  return stdout:match '^{"hookSpecificOutput":{"hookEventName":"PreToolUse","updatedInput":(.*)}}\n$' or stdout
end

local WAYS = {
  ["`rewrite`"] = 'return { rewrite = { command = "new" } }',
  ["the input itself"] = 'event.tool_input.command = "new" return { updatedInput = event.tool_input }',
  ["a copy"] = [[local function copy(value)
      if type(value) ~= "table" then return value end
      local result = {}
      for key, item in pairs(value) do result[key] = copy(item) end
      return result
    end
    local input = copy(event.tool_input) input.command = "new" return { updatedInput = input }]],
}

describe("a value that a handler did not change", function()
  local ODD = '"timeout":9000,"a":[],"b":{},"c":null,"n":9223372036854776000,"f":0.12345678901234567,"e":1E+21,'
    .. '"z":-0.0,"one":1.0,"s":"\\u0000\\ud800\\/","\\udc00":[[],[{}],[null, 1e999]],"d":{"k":1,"k":2}'

  for way, body in pairs(WAYS) do
    it(
      "goes out as it came in, through " .. way,
      function()
        assert.equal('{"command":"new",' .. ODD .. "}", rewritten(rewriter(body), '{"command":"ls",' .. ODD .. "}"))
      end
    )

    it("at the greatest depth does too, through " .. way, function()
      local deep = ("["):rep(998) .. ("]"):rep(998)
      assert.equal(
        '{"command":"new","x":' .. deep .. "}",
        rewritten(rewriter(body), '{"command":"ls","x":' .. deep .. "}")
      )
    end)

    if support.corpus then
      it("survives for each text that every parser must accept, through " .. way, function()
        local project, names = rewriter(body), support.list(support.corpus .. "/json")
        for _, name in ipairs(names) do
          local text = support.read(support.corpus .. "/json/" .. name):match "^%s*(.-)%s*$"
          assert.equal(
            '{"command":"new","x":' .. text .. "}",
            rewritten(project, '{"command":"ls","x":' .. text .. "}")
          )
        end
        assert.equal(95, #names)
      end)
    end
  end

  it("stays exact when it moves, or its neighbour changes", function()
    local project = rewriter [[local input = event.tool_input
      table.remove(input.list, 1) input.moved, input.empty = input.empty, nil input.deep.gone = nil
      return { updatedInput = input }]]
    local input = '{"list":[0,12345678901234567890,"\\ud800",[]],"empty":[],"deep":{"gone":1,"kept":1.50}}'
    assert.equal(
      '{"list":[12345678901234567890,"\\ud800",[]],"deep":{"kept":1.50},"moved":[]}',
      rewritten(project, input)
    )
  end)
end)

describe("the event in Lua", function()
  it("has integers for whole numbers, a sentinel for null, and U+FFFD for a lone surrogate", function()
    local project = support.hooks {
      ["PreToolUse.lua"] = support.handler [[local i = event.tool_input
        return table.concat({ math.type(i.a), i.b, i.c, math.type(i.d), tostring(i.e == hook.json.null), i.f }, " ")]],
    }
    local input = '{"a":120000,"b":1e2,"c":9007199254740993,"d":0.5,"e":null,"f":"\\ud83d!\\ud83d\\ude00"}'
    assert.equal("integer 100 9007199254740993 float true \u{FFFD}!😀", project:run(with_input(input)).context)
  end)
end)

describe("a number past a float's range", function()
  it("is kept where it stands, and refused with the cause on its own", function()
    local body = [[local json = hook.json
      return json.encode(json.decode "[4E1730000]"), select(2, pcall(json.encode, json.decode "4E1730000"))]]
    local kept, refusal = support.evaluate(support.hooks(), body)
    assert.equal("[4E1730000]", kept)
    assert.contains(refusal, "not a finite number")
  end)
end)

describe("the answer", function()
  it("writes new values exactly, with keys in sorted order", function()
    local project =
      rewriter [[return { updatedInput = { z = 0.1 + 0.2, m = math.mininteger, a = "\0\"\n", l = hook.json.array() } }]]
    assert.equal(
      '{"a":"\\u0000\\"\\n","l":[],"m":-9223372036854775808,"z":0.30000000000000004}',
      rewritten(project, "{}")
    )
  end)

  it("is valid UTF-8 whatever bytes come from a file name, a handler or the event", function()
    local project = support.hooks {
      ["PreToolUse/caf\233.lua"] = support.handler 'error "\\xff"',
      ["PreToolUse/guard.lua"] = support.returning '{ deny = event.tool_input.command, context = ("é"):sub(1, 1) }',
    }
    local result = project:run(with_input '{"command":"\233 \\ud83d"}')
    assert.is_truthy(utf8.len(result.stdout))
    assert.same({ "\u{FFFD} \u{FFFD}", "\u{FFFD}" }, { result.reason, result.context })
    assert.tells_user(result, "caf\u{FFFD}.lua:1: \u{FFFD}")
  end)
end)
