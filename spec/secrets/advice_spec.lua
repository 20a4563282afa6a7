local json = require "dkjson"
local secrets = require "spec.secrets.support"
local testing = require "luahook.testing"

-- What Claude Code 2.1.358 writes beside a call's result, after "No" and after "Yes" and then Escape.
local REFUSED = { toolDenialKind = "user-rejected", toolDenialBeforeRun = true, toolDenialByPerson = true }
local STOPPED = { toolDenialKind = "user-rejected", toolCallEnded = "stopped_during_run" }

local function guarded() return secrets.project { "PreToolUse/guard.lua", "UserPromptSubmit/advice.lua" } end

local function call(project, id, command, outcome)
  local event = testing.bash(command)
  event.tool_use_id = id
  local answer = project:run(event)
  local use = { type = "assistant", message = { content = { { type = "tool_use", id = id, name = "Bash" } } } }
  local result = { type = "user", message = { content = { { type = "tool_result", tool_use_id = id } } } }
  for key, value in pairs(outcome) do
    result[key] = value
  end
  local earlier = project:read "transcript" or ""
  project:write("transcript", earlier .. json.encode(use) .. "\n" .. json.encode(result) .. "\n")
  return answer
end

local function prompt(project)
  return project:run(testing.event("UserPromptSubmit", { prompt = "Go", transcript_path = project:path "transcript" }))
end

describe("the advice of a question", function()
  it("goes with the prompt after No, once", function()
    local project = guarded()
    call(project, "1", "cat .env", REFUSED)
    assert.matches("refused the call `cat .env`.*Use an example file", prompt(project).context)
    assert.silent(prompt(project))
    call(project, "2", "pkill node", REFUSED)
    local context = prompt(project).context
    assert.contains(context, "kill-broad")
    assert.not_contains(context, ".env")
  end)

  it("is not given for a call that was approved, even if it was stopped or another was refused", function()
    local project = guarded()
    call(project, "1", "cat .env", {})
    call(project, "2", "pkill node", STOPPED)
    call(project, "3", "make", REFUSED)
    assert.silent(prompt(project))
  end)

  it("stands beside the guard's question only where a user can answer", function()
    local project = guarded()
    project.env.CLAUDE_CODE_ENTRYPOINT = "cli"
    assert.adds_context(call(project, "1", "cat .env", {}), "Use an example file")
    project.env.CLAUDE_CODE_ENTRYPOINT = "sdk-cli"
    assert.is_nil(call(project, "2", "cat .env", {}).context)
  end)
end)
