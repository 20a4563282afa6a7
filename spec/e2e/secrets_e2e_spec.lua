local cli = require "spec.cli.support"
local probe = require "spec.e2e.probe"
local secrets = require "spec.secrets.support"
local support = require "spec.support"
local terminal = require "spec.e2e.terminal"

local ADVICE, REFUSED = "Use an example file", "The user refused the call"

describe("after a plain init, on a terminal,", function()
  it("the model sees marks in place of secrets, and cannot write one back", function()
    local content = "PORT=3000\r\nSTRIPE_KEY=" .. secrets.KEY .. "\r\n"
    local project = probe.guarded_project { ["api/.env"] = content }
    local session <close> = terminal.start(project, {
      probe.bash "grep -r KEY .",
      probe.bash "set -a; . api/.env; env",
      probe.bash "echo 'STRIPE_KEY=[redacted STRIPE_KEY]' >> api/.env",
    }, { flags = "--allowedTools Bash" })
    while session:wait() do
      session:answer "Yes"
    end
    local model = session:model()
    assert.contains(model.tools[1].text, "STRIPE_KEY=[redacted STRIPE_KEY]")
    assert.contains(model.tools[2].text, "STRIPE_KEY=[redacted STRIPE_KEY]")
    assert.contains(model.tools[2].text, "PORT=3000")
    assert.contains(model.tools[3].text, "only a mark")
    assert.not_contains(model.told, secrets.KEY)
    assert.equal(content, project:read "api/.env")
  end)

  it("the model can read and edit a file that holds a secret, and the secret stays", function()
    local line = ('key = "%s"\n'):format(secrets.KEY)
    local project = probe.guarded_project { ["api/.env"] = "API_KEY=" .. secrets.KEY, ["a.py"] = line .. "port = 1\n" }
    local session <close> = terminal.start(project, {
      { name = "Read", input = { file_path = project:path "a.py" } },
      { name = "Edit", input = { file_path = project:path "a.py", old_string = "port = 1", new_string = "port = 2" } },
    }, { flags = "--allowedTools Read Edit" })
    assert.is_nil(session:wait())
    assert.contains(session:model().tools[1].text, "[redacted API_KEY]")
    assert.not_contains(session:model().told, secrets.KEY)
    assert.equal(line .. "port = 2\n", project:read "a.py")
  end)

  it("the turn ends before the model sees the secret that a failed call printed", function()
    local project = probe.guarded_project { ["api/.env"] = "STRIPE_KEY=" .. secrets.KEY }
    local session <close> = terminal.start(
      project,
      { probe.bash "grep -r STRIPE api; exit 3" },
      { flags = "--allowedTools Bash" }
    )
    session:wait_for_text "ended the turn before the model saw"
    assert.not_contains(session:model().told, secrets.KEY)
  end)

  it("the model sees no secret through the Monitor tool, or through a file that a prompt mentions", function()
    local project = probe.guarded_project { ["api/.env"] = "STRIPE_KEY=" .. secrets.KEY, ["a.py"] = secrets.KEY }
    local session <close> = terminal.start(project, {
      { name = "ToolSearch", input = { query = "select:Monitor" } },
      { name = "Monitor", input = { command = "cat a.py", description = "Settings", timeout_ms = 5000 } },
    }, { flags = "--allowedTools Bash Monitor" })
    session:wait_for_text "kept a background task's report"
    session:say "Explain @a.py please"
    session:wait_for_text "did not send this prompt"
    session:tmux "send-keys C-u" -- The client puts the prompt back.
    session:say "Carry on"
    session:wait_until("the next request", function() return session:model().told:find "Carry on" end)
    assert.not_contains(session:model().told, secrets.KEY)
  end)

  it("the guard's advice reaches the model after No, and `why` shows the question", function()
    local project = probe.guarded_project()
    local session <close> = terminal.start(project, { probe.STEP })
    session:answer "No"
    session:say "Carry on"
    assert.is_nil(session:wait())
    assert.matches(REFUSED .. " `cat .env`.*" .. ADVICE, session:model().told)
    assert.equal("secret-read", cli.json(project, "why").rule)
  end)

  it("the guard's advice reaches the model after No with a comment", function()
    local session <close> = terminal.start(probe.guarded_project(), { probe.STEP })
    session:refuse_with "not that file"
    session:wait_for_end()
    assert.contains(session:model().told, ADVICE)
  end)

  it("the model hears of no refusal after Yes, even if the user then stops the call", function()
    local project = probe.guarded_project()
    local session <close> = terminal.start(project, { probe.bash "touch started; tail -f .env" })
    session:answer "Yes"
    session:wait_until("the command to start", function() return project:read "started" end)
    session:tmux "send-keys Escape"
    session:wait_for_text "Interrupted"
    session:say "Carry on"
    assert.is_nil(session:wait())
    assert.not_contains(session:model().told, REFUSED)
  end)
end)

describe("without a terminal,", function()
  it("a subagent whose failed call printed a secret is ended, and does not pass it on", function()
    local project = probe.guarded_project { ["api/.env"] = "STRIPE_KEY=" .. secrets.KEY }
    local report = support.claude(project, "Go", {
      { name = "Agent", input = { description = "Look", prompt = "Look around", run_in_background = false } },
      probe.bash "grep -r STRIPE api; touch ran; exit 3",
      { text = "Done" },
    }, "--allowedTools Bash Agent")
    assert.equal("", project:read "ran")
    assert.is_true(report.tools[1].reached_model)
    assert.not_contains(report.told, secrets.KEY)
  end)
end)
