local clients = require "spec.support.clients"
local support = require "spec.support"
local testing = require "luahook.testing"

local function project(scripts, files) return clients.project("gemini", scripts, files) end
local function reply(...) return clients.reply("gemini", ...) end
local function tool(name, input) return testing.event("BeforeTool", { tool_name = name, tool_input = input }) end
local function shell(command) return tool("run_shell_command", { command = command, dir_path = "src" }) end

local function ran(output)
  local event = shell "ls"
  event.hook_event_name, event.tool_response = "AfterTool", { llmContent = output, returnDisplay = output }
  return event
end

local function finished(prompt)
  return testing.event("AfterAgent", { prompt = prompt, prompt_response = "Done.", stop_hook_active = false })
end

local function shown(name, file)
  local app = project()
  return clients.shown(app, name, clients.captured(app, file))[1], app
end

describe("events from Gemini CLI", function()
  it("reach handlers under Claude Code's names", function()
    assert.equal("hi", shown("UserPromptSubmit", "BeforeAgent").prompt)
    assert.equal("Done.", shown("Stop", "AfterAgent").last_assistant_message)
    assert.equal("auto", shown("PreCompact", "PreCompress").trigger)
    assert.equal("permission_prompt", shown("Notification", "Notification").notification_type)
    assert.equal("startup", shown("SessionStart", "SessionStart").source)
    assert.equal("SessionEnd", shown("SessionEnd", "SessionEnd").hook_event_name)
    assert.contains(shown("PostToolUseFailure", "AfterTool.read_file-error").error, "File not found")
    assert.contains(shown("PostToolUse", "AfterTool.run_shell_command").tool_response.stdout, "out\nerr")
  end)

  for file, name in pairs {
    run_shell_command = "Bash",
    read_file = "Read",
    write_file = "Write",
    replace = "Edit",
    grep_search = "Grep",
    glob = "Glob",
    invoke_agent = "Agent",
    mcp = "mcp__notes__add",
  } do
    it(
      "show " .. file .. " as " .. name,
      function() assert.equal(name, shown("PreToolUse", "BeforeTool." .. file).tool_name) end
    )
  end

  it("have Claude Code's fields, and none that only looks like one", function()
    local app = project()
    local input = { pattern = "x", dir_path = "src", include_pattern = "*.c", glob = "*.md" }
    local expected = { pattern = "x", path = app:path "src", glob = "*.c" }
    assert.same(expected, clients.shown(app, "PreToolUse", tool("grep_search", input))[1].tool_input)
  end)

  it("have a command's own folder as `cwd`, in the same project", function()
    local app = project { ["PreToolUse.lua"] = support.returning '{ deny = event.cwd .. " " .. hook.project }' }
    app.env.CLAUDE_PROJECT_DIR = false
    assert.equal(app:path "src" .. " " .. app.root, clients.run(app, shell "ls").answer.reason)
  end)

  for given, opened in pairs {
    ["src/../a"] = "a",
    ["@.env"] = ".env",
    ["@/.env"] = ".env",
    ["@types/a"] = "@types/a",
    ["%2eenv"] = ".env",
    ["a/%2e%2e/b"] = "b",
    ["%41 100%"] = "%41 100%",
    ["%ff"] = "%ff",
    [".e\0nv"] = ".env",
    ["~/a"] = "~/a",
  } do
    it(("name the file that the client opens for %q"):format(given), function()
      local app = project({}, { ["@types/b"] = "" })
      local event = clients.shown(app, "PreToolUse", tool("read_file", { file_path = given }))[1]
      assert.equal(app.root .. "/" .. opened, event.tool_input.file_path)
    end)
  end

  it("are one for each file or address", function()
    local app = project()
    local reads = clients.shown(app, "PreToolUse", tool("read_many_files", { include = { "a", ".env" } }))
    assert.same({ "Read", app:path ".env" }, { reads[2].tool_name, reads[2].tool_input.file_path })
    local fetches =
      clients.shown(app, "PreToolUse", tool("web_fetch", { prompt = "Read http://a.test\nhttp://b.test" }))
    assert.same({ "http://a.test", "http://b.test" }, { fetches[1].tool_input.url, fetches[2].tool_input.url })
  end)

  it("meet the guard", function()
    local app = project()
    app.scripts = support.root .. "/scripts"
    assert.equal("deny", clients.run(app, shell "git reset --hard").answer.decision)
    assert.equal("deny", clients.run(app, tool("read_file", { file_path = "@%2eenv" })).answer.decision)
    assert.silent(clients.run(app, shell "git status"))
  end)
end)

describe("answers to Gemini CLI", function()
  it("deny at the top level, with any context in the reason", function()
    assert.same({ decision = "deny", reason = "No." }, reply("PreToolUse", shell "ls", '{ deny = "No." }').answer)
    assert.equal("No.\nWhy.", reply("PostToolUse", ran "a", '{ block = "No.", context = "Why." }').answer.reason)
    assert.equal("No.", reply("PreToolUse", shell "ls", '{ deny = "No.", stopReason = "Else." }').answer.reason)
  end)

  it("refuse for ask, for a failure, and for an unreadable event under either name", function()
    local asked = reply("PreToolUse", shell "ls", '{ ask = "Sure?" }').answer
    assert.equal("deny", asked.decision)
    assert.contains(asked.reason, "ask the user")
    assert.equal("deny", reply("PreToolUse", shell "ls", 'error "boom"').answer.decision)
    assert.equal("deny", clients.run(project(), "{", "--event PreToolUse").answer.decision)
    assert.equal("deny", clients.run(project(), "{", "--event BeforeTool").answer.decision)
  end)

  it("never approve", function() assert.silent(reply("PreToolUse", shell "ls", "{ allow = true }")) end)

  it("give the whole of a rewritten input, under the client's names", function()
    local changes = '{ rewrite = { command = "ls -l", run_in_background = true } }'
    local input = { command = "ls -l", dir_path = "src", is_background = true }
    assert.same(
      { hookSpecificOutput = { hookEventName = "BeforeTool", tool_input = input } },
      reply("PreToolUse", shell "ls", changes, "rewrites = true").answer
    )
  end)

  it("write a path so that the client does not decode it twice", function()
    local result =
      reply("PreToolUse", tool("read_file", { file_path = "/%2541" }), "{ rewrite = { n = 1 } }", "rewrites = true")
    assert.equal("/%2541", result.specific.tool_input.file_path)
  end)

  it("refuse a rewrite that takes a field out", function()
    local result = reply("PreToolUse", shell "ls", '{ updatedInput = { command = "pwd" } }', "rewrites = true")
    assert.equal("deny", result.answer.decision)
    assert.is_nil(result.specific.tool_input)
  end)

  it("keep `replace` from searching for a file that no handler saw", function()
    local app = project({}, { ["docs/a"] = "x" })
    local function replace(path) return clients.run(app, tool("replace", { file_path = path, old_string = "x" })) end
    assert.equal(app:path "a", replace("a").specific.tool_input.file_path)
    assert.silent(replace "docs/a")
  end)

  it("add context where the client reads it, and say where it does not", function()
    local prompt = testing.event("BeforeAgent", { prompt = "hi" })
    assert.same(
      { hookEventName = "BeforeAgent", additionalContext = "Mind." },
      reply("UserPromptSubmit", prompt, '"Mind."').specific
    )
    local result = reply("PreToolUse", shell "ls", '"Mind."')
    assert.is_nil(result.context)
    assert.tells_user(result, "Gemini CLI cannot take `context` on PreToolUse")
  end)

  it("put rewritten output in place of the original", function()
    local result = reply("PostToolUse", ran "key=1", '{ rewrite = { stdout = "key=[hidden]" } }', "rewrites = true")
    assert.same({ decision = "deny", reason = "key=[hidden]" }, result.answer)
  end)

  it("say that a compaction cannot be blocked", function()
    local result = reply("PreCompact", testing.event("PreCompress", { trigger = "auto" }), '{ block = "No." }')
    assert.is_nil(result.answer.decision)
    assert.tells_user(result, "cannot take `block`")
  end)

  it("count blocks by the prompt, as `stop_hook_active` does not last", function()
    local app, decisions = project { ["Stop.lua"] = support.returning '{ block = "Go on." }' }, {}
    for index, prompt in ipairs { "a", "a", "a", "a", "b" } do
      decisions[index] = clients.run(app, finished(prompt)).answer.decision or "stop"
    end
    assert.same({ "deny", "deny", "deny", "stop", "deny" }, decisions)
  end)

  it("serve the client's own events under their own names", function()
    local result = reply("BeforeModel", testing.event "BeforeModel", '{ extra = { llm_request = { model = "m" } } }')
    assert.same({ hookEventName = "BeforeModel", llm_request = { model = "m" } }, result.specific)
  end)
end)

describe("a refusal for Gemini CLI", function()
  it("is also status 2 with the reason on stderr, which no start-up file can spoil", function()
    local result = reply("PreToolUse", shell "ls", '{ deny = "not this" }')
    assert.same({ 2, "not this\n", "deny" }, { result.status, result.stderr, result.answer.decision })
    assert.equal(0, reply("PreToolUse", shell "ls", "nil").status)
  end)
end)
