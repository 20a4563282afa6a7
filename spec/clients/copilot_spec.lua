local clients = require "spec.support.clients"
local json = require "dkjson"

local function before(tool, input) return { hook_event_name = "PreToolUse", tool_name = tool, tool_input = input } end

local function after(output)
  local event = before("Bash", { command = "make" })
  event.hook_event_name, event.tool_result = "PostToolUse", { result_type = "success", text_result_for_llm = output }
  return event
end

local function reply(event, expression, keys)
  return clients.reply("copilot", event.hook_event_name, event, expression, keys)
end

describe("Copilot CLI's events", function()
  it("reach handlers with Claude Code's fields", function()
    local project = clients.project "copilot"
    local function shown(name, event) return clients.shown(project, name, event)[1] end
    assert.equal("startup", shown("SessionStart", clients.captured(project, "SessionStart")).source)
    assert.equal("touch ran", shown("PreToolUse", clients.captured(project, "PreToolUse")).tool_input.command)
    assert.same(
      { file_path = project:path "a", old_string = "x", new_string = "y" },
      shown("PreToolUse", before("Edit", { path = "a", old_str = "x", new_str = "y", file_path = "b" })).tool_input
    )
    assert.equal("x", shown("PreToolUse", before("Write", { path = "a", file_text = "x" })).tool_input.content)
    assert.equal("built", shown("PostToolUse", after "built").tool_response.stdout)
    local notification = json.encode { hook_event_name = "Notification", sessionId = "s", cwd = project.root }
    assert.equal("s", shown("Notification", notification).session_id)
  end)

  it("are one for each folder of a search, and each file of a patch", function()
    local project = clients.project "copilot"
    local function inputs(event, field)
      local values = {}
      for index, shown in ipairs((clients.shown(project, "PreToolUse", event))) do
        values[index] = shown.tool_input[field]
      end
      return values
    end
    local both = { project:path "a", project:path "b" }
    assert.same(both, inputs(before("Grep", { pattern = "x", paths = { "a", "b" } }), "path"))
    assert.same({ both[1] }, inputs(before("Glob", { pattern = "x", paths = "a" }), "path"))
    assert.same({ "a" }, inputs(before("Grep", { pattern = "x", path = "a" }), "path"))
    local patch = "*** Begin Patch\n*** Add File: a\n+x\n*** Delete File: b\n*** End Patch\n"
    assert.same(both, inputs(before("Edit", patch), "file_path"))
  end)

  it("do not include a subagent's Stop", function()
    assert.equal("", reply({ hook_event_name = "Stop", agent_id = "a" }, '{ block = "Go on." }').stdout)
    assert.same({ decision = "block", reason = "On." }, reply({ hook_event_name = "Stop" }, '{ block = "On." }').answer)
  end)
end)

describe("an answer for Copilot CLI", function()
  it("asks, and refuses by status too", function()
    local asked, refused = reply(before("Bash", {}), '{ ask = "Sure?" }'), reply(before("Bash", {}), '{ deny = "No." }')
    assert.same(
      { 0, { permissionDecision = "ask", permissionDecisionReason = "Sure?" } },
      { asked.status, asked.answer }
    )
    assert.same({ 2, "deny" }, { refused.status, refused.answer.permissionDecision })
  end)

  it("has new input and output under the client's names", function()
    local write = before("Write", { path = "/a", file_text = "old" })
    local input = reply(write, '{ rewrite = { content = "new" } }', "rewrites = true").answer
    assert.same({ modifiedArgs = { path = "/a", file_text = "new" } }, input)
    local output = reply(after "secret", '{ rewrite = { stdout = "hidden" } }', "rewrites = true").answer
    assert.same({ modifiedResult = { resultType = "success", textResultForLlm = "hidden" } }, output)
  end)

  it("keeps a tool's output beside a block, and withholds it when a redactor fails", function()
    assert.same({ additionalContext = "Lint." }, reply(after "built", '{ block = "Lint." }').answer)
    assert.contains(
      reply(after "secret", "error()", "rewrites = true").answer.modifiedResult.textResultForLlm,
      "withheld"
    )
  end)

  it("shows a message by status 2, but never before a tool", function()
    local shown = reply(after "built", '{ systemMessage = "Note." }')
    assert.same({ 2, "Note.\n" }, { shown.status, shown.stderr })
    assert.equal(0, reply(before("Bash", {}), '{ systemMessage = "Note." }').status)
  end)
end)

describe("--client copilot", function()
  local function luahook(project, arguments)
    local output = project:shell(('"$LUAHOOK" %s --client copilot'):format(arguments))
    assert(output.status == 0, output.stdout .. output.stderr)
    return output.stdout
  end

  it("registers in a file that git ignores, and is tried, checked and uninstalled", function()
    local project = clients.project("copilot", { ["PermissionRequest.lua"] = "return function() end" }):repository()
    luahook(project, "init")
    assert.not_contains(project:git "status --porcelain", ".github")
    assert.contains(luahook(project, "try --bash 'cat .env'"), "ask")
    assert.contains(luahook(project, "check"), "Copilot CLI has no PermissionRequest event")

    local stray = 'COPILOT_CLI=1 COPILOT_PROJECT_DIR="$PWD" "$LUAHOOK"'
    assert.equal("", project:shell(stray, clients.captured(project, "SessionStart")).stderr)
    luahook(project, "uninstall")
    assert.contains(project:shell(stray, clients.captured(project, "SessionStart")).stderr, "init --client copilot")
  end)

  it("is registered only once after --shared", function()
    local project = clients.project("copilot"):repository()
    luahook(project, "init")
    luahook(project, "init --shared")
    assert.contains(project:read ".github/hooks/luahook.json", '"luahook run ')
    assert.not_contains(project:read ".github/hooks/luahook.local.json", "luahook")
  end)
end)
