local support = require "spec.support"

local function bash(command) return { name = "Bash", input = { command = command } } end

describe("Claude Code", function()
  it("gets the briefing, is refused one call, and runs another as it was rewritten", function()
    local project = support
      .hooks({
        ["SessionStart/briefing.lua"] = support.read "scripts/SessionStart/briefing.lua",
        ["PreToolUse/guard.lua"] = support.returning [[{
          deny = event.tool_input.command:find "forbidden" and "Not that one." }]],
        ["PreToolUse/rename.lua"] = support.returning(
          '{ rewrite = { command = (event.tool_input.command:gsub("old", "new")) } }',
          "rewrites = true"
        ),
      }, { ["TODO.md"] = "- [ ] Feed the cat\n" })
      :repository()
    support.register(project, { "SessionStart", "PreToolUse" })
    local report = support.claude(project, "Go", { bash "touch forbidden", bash "touch old" })
    assert.contains(report.told, "On branch main")
    assert.contains(report.told, "Feed the cat")
    assert.contains(report.tools[1].text, "Not that one.")
    assert.same({ nil, nil, "" }, { project:read "forbidden", project:read "old", (project:read "new") })
  end)

  it("runs no call past a handler that hangs, crashes or returns a wrong type", function()
    local project = support.hooks {
      ["luahook.json"] = '{"limits":{"seconds":1}}',
      ["PreToolUse.lua"] = support.handler [[local command = event.tool_input.command
        if command:find "hang" then string.find(("a"):rep(60), ("a*"):rep(30) .. "b") end
        if command:find "crash" then os.execute "kill -SEGV $PPID" end
        return { context = 5 }]],
    }
    support.register(project, { "PreToolUse" })
    local report = support.claude(project, "Go", { bash "touch hang", bash "touch crash", bash "touch type" })
    assert.contains(report.tools[1].text, "timed out")
    assert.contains(report.tools[2].text, "crashed")
    assert.contains(report.tools[3].text, "`context` must be a string")
    assert.same({}, support.list(project.root))
  end)

  it("never sends the model output that a failed redactor should have seen", function()
    local project = support.hooks(
      { ["PostToolUse.lua"] = support.handler('error "boom"', "rewrites = true") },
      { notes = "canary-" .. "value\n" }
    )
    support.register(project, { "PostToolUse" })
    local steps = {
      bash "cat notes",
      { name = "Read", input = { file_path = "{{project}}/notes" } },
      { name = "Grep", input = { pattern = "canary", output_mode = "content" } },
    }
    local report = support.claude(project, "Go", steps, "--allowedTools Bash Read Grep")
    assert.is_not.contains(report.told, "canary-value")
    for index = 1, #steps do
      assert.contains(report.tools[index].text, "withheld")
    end
  end)

  it("stops after three blocks, though tool calls come in between", function()
    local project = support.hooks { ["Stop.lua"] = support.returning '{ block = "Again." }' }
    support.register(project, { "Stop" })
    local steps = {}
    for index = 1, 12 do
      steps[index] = index % 2 == 1 and { text = "Done." } or bash "echo x >> rounds"
    end
    local report = support.claude(project, "Go", steps)
    assert.equal("x\nx\nx\n", project:read "rounds")
    assert.contains(table.concat(report.notices, "\n"), "kept the agent going 3 times")
  end)

  it("takes context up to the limit whole, and judges a skill's inline command", function()
    local project = support.hooks({
      ["UserPromptSubmit/a.lua"] = support.returning '("😀"):rep(4000)',
      ["UserPromptSubmit/b.lua"] = support.returning '("b"):rep(8000)',
      ["PreToolUse.lua"] = support.returning('{ deny = "No shell." }', 'matcher = "Bash"'),
    }, { [".claude/skills/mark/SKILL.md"] = "---\ndescription: Marks\nallowed-tools: Bash\n---\n!`touch marked`\n" })
    support.register(project, { "UserPromptSubmit", "PreToolUse", "PreSkillShellCommand" })
    local report =
      support.claude(project, "Go", { { name = "Skill", input = { skill = "mark" } } }, "--allowedTools Skill Bash")
    assert.contains(report.told, ("😀"):rep(2300))
    assert.contains(report.told, ("b"):rep(4600))
    assert.contains(report.told, "No shell.")
    assert.is_nil(project:read "marked")
  end)
end)
