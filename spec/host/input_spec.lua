local support = require "spec.support"
local testing = require "luahook.testing"

local GUARD = support.returning '{ deny = (event.tool_input.content or ""):find("MARKER", 1, true) and "found" }'

local function guarded() return support.hooks { ["PreToolUse.lua"] = GUARD } end

-- Runs `producer | luahook`. The producer is left behind if it goes on after the answer.
local function piped(project, producer, flags)
  local command = [[mkfifo pipe; (%s) >pipe 2>&- &
    "$LUAHOOK" run %s --event PreToolUse %s <pipe; status=$?; kill $! 2>&-; rm pipe; exit $status]]
  return support.result(project:shell(command:format(producer, testing.quote(project.scripts), flags or "")))
end

describe("the event on stdin", function()
  it("may be 8 MB in small pieces", function()
    local project = guarded()
    project:write("with", project:encode(testing.write("a", ("x"):rep(8 << 20) .. "MARKER")))
    project:write("without", project:encode(testing.write("a", ("x"):rep(8 << 20))))
    assert.denies(piped(project, "dd if=with bs=4096"), "found")
    assert.silent(piped(project, "dd if=without bs=4096"))
  end)

  it("is answered once the object ends, though the pipe stays open", function()
    local project = guarded()
    project:write("event", '\239\187\191{"tool_input":{"n":-1.5e3,"t":true,"content":"\\u004dARKER \\"}"}}')
    assert.denies(piped(project, "cat event; exec sleep 100"), "found")
    local slowly = "for i in $(seq 0 80); do dd if=event bs=1 skip=$i count=1; sleep 0.005; done; exec sleep 100"
    assert.denies(piped(project, slowly), "found")
  end)

  it(
    "that stops halfway fails before the deadline",
    function()
      assert.asks(
        piped(guarded(), [[printf '{"tool_input":'; exec sleep 100]], "--timeout 1"),
        "did not arrive whole in time"
      )
    end
  )

  it("that never ends is refused at 64 MB, under a memory cap #linux", function()
    local project = guarded()
    local cap = support.sanitized and "" or "ulimit -v 200000;"
    local command = [[(printf '{"a":"'; tr '\0' x </dev/zero) | (%s "$LUAHOOK" run .claude/luahook --event PreToolUse)]]
    assert.asks(support.result(project:shell(command:format(cap))), "the limit is 64 MB")
  end)

  for text, cause in pairs {
    [""] = "empty",
    ['{"tool_name":"Ba'] = "cut off",
    ["hunter2"] = "line 1, column 1: expected a value",
    ["[1]"] = "not a JSON object",
    ["{} {}"] = "more text after",
    ['{"a":01}'] = "expected a value",
    ['{"a":"\\x"}'] = "a bad escape",
    ['{"a":"\t"}'] = "control character",
    ['{"a":' .. ("["):rep(1000)] = "more than 1,000 levels deep",
  } do
    it("that is bad gets the failure rule: " .. cause, function()
      local project = guarded()
      local result = project:run(text, { flags = "--event PreToolUse" })
      assert.asks(result, cause)
      assert.is_not.contains(result.stdout .. project:log()[1].failure, "hunter2")

      result = project:run(text, { flags = "--event Stop" })
      assert.same({ 0, { systemMessage = result.message } }, { result.status, result.answer })

      result = project:run(text)
      assert.same({ 2, "" }, { result.status, result.stdout })
      assert.contains(result.stderr, cause)
    end)
  end

  it("that cannot be read ends the turn if a handler might have had to redact it", function()
    local project = support.hooks { ["PostToolUse.lua"] = support.returning("nil", "rewrites = true") }
    assert.is_false(project:run("{", { flags = "--event PostToolUse" }).answer.continue)
  end)
end)

describe("the command line", function()
  it("with a missing directory asks", function()
    local project = guarded()
    project.scripts = project:path "gone"
    assert.asks(project:run(testing.bash "ls"), "the scripts directory cannot be read: No such file or directory")
  end)

  it("with a wrong flag is answered in the event's terms", function()
    assert.asks(guarded():run(testing.bash "ls", { flags = "--timeot 5" }), "did you mean `--timeout`?")
    local result = guarded():run(testing.stop(), { flags = "--timeout soon" })
    assert.tells_user(result, "--timeout must be a number")
    assert.is_nil(result.decision)
  end)
end)
