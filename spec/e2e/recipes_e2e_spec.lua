local json = require "dkjson"
local support = require "spec.support"
local testing = require "luahook.testing"

-- A project into which the recipe has been copied and registered.
local function with_recipe(name, events, files)
  local project = support.hooks({}, files)
  project:shell(("cp -R %s/. .claude/luahook"):format(testing.quote(support.root .. "/examples/" .. name)))
  support.register(project, events)
  return project
end

local function bash(command) return { name = "Bash", input = { command = command } } end
local function write(path, content)
  return { name = "Write", input = { file_path = "{{project}}/" .. path, content = content } }
end

describe("in the real client,", function()
  it("open-tasks briefs the model, titles the session and hears of a change", function()
    local project = with_recipe(
      "open-tasks",
      { "SessionStart", "FileChanged" },
      { ["TODO.md"] = "- [ ] Ship it\n", [".env"] = "" }
    )
    local report = support.claude(project, "Go", { bash "sleep 1; echo A=1 >>.env; sleep 2" })
    assert.contains(report.told, "Open tasks in TODO.md (1):\n- Ship it")
    assert.contains(project:shell("cat ~/client/home/.claude/projects/*/*.jsonl").stdout, '"customTitle":"Ship it"')
    assert.contains(project:read "~/client/debug.log", ".env changed: restart")
  end)

  it("steering reaches a subagent", function()
    local project = with_recipe("steering", { "SubagentStart" }, { [".agents/steering/style.md"] = "" })
    local launch = { name = "Agent", input = { description = "Look", prompt = "Look", run_in_background = false } }
    assert.contains(support.claude(project, "Go", { launch }, "--allowedTools Agent").told, "\n  style.md")
  end)

  it("project-env carries any text to the agent's shell", function()
    local project = with_recipe("project-env", { "SessionStart" })
    local note = "it's $x\n\n  `é` \\n"
    project:write(".claude/luahook/luahook.json", json.encode { options = { variables = { NOTE = note } } })
    local report = support.claude(project, "Go", { bash "printenv PROJECT_ROOT NOTE" })
    assert.equal(project.root .. "\n" .. note, report.tools[1].text)
  end)

  it("prompt-checks keeps a credential from the model", function()
    local report = support.claude(with_recipe("prompt-checks", { "UserPromptSubmit" }), "Use API_KEY=made-up", {})
    assert.equal(0, report.requests)
  end)

  it("format-lint formats a file and tells the model the findings", function()
    local project = with_recipe("format-lint", { "PostToolUse" }, {
      ["node_modules/.bin/prettier"] = '#!/bin/sh\necho "let x;" >"$2"\n',
      ["node_modules/.bin/eslint"] = "#!/bin/sh\necho x is never used; exit 1\n",
    })
    project:shell "chmod +x node_modules/.bin/*"
    assert.contains(support.claude(project, "Go", { write("a.js", "let   x") }).told, "x is never used")
    assert.equal("let x;\n", project:read "a.js")
  end)

  it("recipes that `use` has added see an edit made through Bash", function()
    local makefile = "lint:\n\t@echo too long; false\ntest:\n\t@test -e fix || { echo 1 test failed; false; }\n"
    local project = testing.project { Makefile = makefile }
    assert.equal(0, project:shell('"$LUAHOOK" use notify format-lint test-gate').status)
    local report = support.claude(project, "Go", { bash "echo x >a.c; false", { text = "Done." }, bash "touch fix" })
    assert.contains(report.told, "make lint reports:\ntoo long")
    assert.contains(report.told, "1 test failed")
    assert.equal(0, report.unplayed_steps)
  end)

  it("hook.edited gives what the client then writes", function()
    local cases = {
      { "one\ntwo\nthree\n", "two", "" },
      { "a b\nc\n", " b", "" },
      { "a\r\nb\r\nc\r\n", "b\nc", "x\ny" },
      { "a\r\nb\r\nc\nd\r\n", "b", "x" },
      { "a\nb\r\nc\nd\n", "c", "x" },
      { "\239\187\191a a\n", "a", "$& %1", true },
      { "a\r\nb\r\nc\nd\r\n", "c", "x\ny" },
      { "a\nb\r\nc\nd\n", "b", "" },
      { "a\r\nb\r\nc\r\n", "b", "" },
      { "a\nb\n", "b", "x\r\ny" },
      { "a\n", "a", "b  \nc" },
    }
    local handler =
      support.handler('hook.fs.write(event.tool_input.file_path .. ".told", hook.edited())', 'matcher = "Edit"')
    local project, steps = support.hooks { ["PreToolUse.lua"] = handler }, {}
    support.register(project, { "PreToolUse" })
    for index, case in ipairs(cases) do
      local path = project:write("file" .. index, case[1])
      local input = { file_path = path, old_string = case[2], new_string = case[3], replace_all = case[4] }
      steps[#steps + 1] = { name = "Read", input = { file_path = path } }
      steps[#steps + 1] = { name = "Edit", input = input }
    end
    support.claude(project, "Go", steps)
    local written, told = {}, {}
    for index = 1, #cases do
      written[index], told[index] = project:read("file" .. index), project:read(("file%d.told"):format(index))
    end
    assert.same(written, told)
  end)

  it("test-gate keeps the model going until the tests pass", function()
    local makefile = "test:\n\t@echo run >>runs; test -e fix || { echo 1 test failed; false; }\n"
    local project = with_recipe("test-gate", { "UserPromptSubmit", "PostToolUse", "Stop" }, { Makefile = makefile })
    support.claude(project, "Just talk", {})
    assert.is_nil(project:read "runs")
    local report = support.claude(project, "Go", { write("code", "x"), { text = "Done." }, write("fix", "x") })
    assert.contains(report.told, "1 test failed")
    assert.same({ 0, "run\nrun\n" }, { report.unplayed_steps, project:read "runs" })
  end)

  it("redact keeps a credential out of every request", function()
    local project = with_recipe("redact", { "PostToolUse" }, { settings = "PORT=80\nDB_PASSWORD=made-up-word\n" })
    local read = { name = "Read", input = { file_path = "{{project}}/settings" } }
    local grep = { name = "Grep", input = { pattern = "DB_", path = "settings", output_mode = "content" } }
    local report = support.claude(project, "Go", { bash "cat settings", read, grep }, "--allowedTools Bash Read Grep")
    for index = 1, 3 do
      assert.contains(report.tools[index].text, "DB_PASSWORD=[redacted secret]")
    end
    assert.is_nil(project:read("~/client/requests.json"):find "made%-up%-word")
  end)

  it("judge asks the real client once, though that fires the same hook", function()
    local client = '#!/bin/sh\necho >>runs\nexec "$(readlink /proc/$CLAUDE_PID/exe)" "$@"\n'
    local project = with_recipe("judge", { "Stop" }, { ["bin/claude"] = client })
    project:shell "chmod +x bin/claude"
    project:write(".claude/settings.local.json", json.encode { env = { PATH = project:path "bin:/usr/bin:/bin" } })
    local report = support.claude(project, "Write the tests", { bash "sleep 0.5" })
    assert.same({ "\n", "" }, { project:read "runs", report.hooks[1].stdout })
    assert.contains(report.told, '"request":"Write the tests"')
  end)

  it("lessons carries a lesson into the next session", function()
    local project = with_recipe("lessons", { "SessionStart", "UserPromptSubmit", "Stop" })
    support.claude(project, "Go", { { text = "Done.\nLesson: the seed script needs redis." } })
    local told = support.claude(project, "Run the seed script", {}).told
    assert.contains(told, "Latest lessons since last time:")
    assert.contains(told, "may be out of date:\n- the seed script needs redis.")
  end)

  it("hook.transcript reads the transcript as the client writes it", function()
    local project = support.hooks {
      ["SessionEnd.lua"] = support.handler [[
        local calls = hook.transcript.tool_calls { turn = true }
        local found = { hook.transcript.last("user").text, hook.transcript.last().text, #calls, calls[1].output }
        hook.fs.write("found", hook.json.encode(found))]],
    }
    support.register(project, { "SessionEnd" })
    support.claude(project, "Say one", { bash "echo one", { { text = "It said" }, { text = "one." } } })
    assert.same({ "Say one", "It said\none.", 1, "one" }, json.decode(project:read "found"))
  end)
end)
