-- Files as people paste them together, and as Windows editors save them.
local cli = require "spec.cli.support"
local secrets = require "spec.secrets.support"
local support = require "spec.support"
local testing = require "luahook.testing"

describe("a file with a hidden .txt", function()
  it("is named when a session starts, unless it is a copy beside the real one", function()
    local project = cli.project { ["PreToolUse/guard.lua.txt"] = "", ["luahook.json.txt"] = "{}" }
    local function start() return project:run(testing.start(), { flags = "--event SessionStart" }) end
    assert.tells_user(
      start(),
      "PreToolUse/guard.lua.txt is passed over, as its name ends in .txt; rename it to guard.lua"
    )
    assert.tells_user(start(), "rename it to luahook.json")
    project:write(".claude/luahook/PreToolUse/guard.lua", cli.QUIET)
    project:write(".claude/luahook/luahook.json", "{}")
    assert.silent(start())
  end)

  it("is found by check among the settings", function()
    local project = cli.project({}, { [cli.SHARED .. ".txt"] = "{}" })
    assert.contains(cli.ok(project, "check"), "rename it to settings.json")
  end)
end)

describe("settings in UTF-16", function()
  it("get one error, which names the cause", function()
    local project = cli.project { ["Stop.lua"] = cli.QUIET }
    project:write(cli.LOCAL, "\255\254" .. project:read(cli.LOCAL):gsub(".", "%0\0"))
    local findings = cli.json(project, "check").findings
    assert.equal(1, #findings)
    assert.contains(findings[1].problem, "UTF-16")
  end)
end)

describe("a character that got into a file unseen", function()
  for cause, character in pairs {
    ["a no-break space"] = "\u{A0}",
    ["a curly quote"] = "\u{201C}",
    ["an invisible character"] = "\u{200B}",
    ["a NUL byte"] = "\0",
  } do
    it("is named: " .. cause, function()
      local handler = ("-- It\u{2019}s a handler.\nreturn {\n%s run = print }"):format(character)
      local options = ('{\n%s"record": true }'):format(character)
      assert.tells_user(support.hooks({ ["Stop.lua"] = handler }):run(testing.stop()), cause)
      assert.tells_user(support.hooks({ ["luahook.json"] = options }):run(testing.stop()), cause)
    end)
  end

  it("is not blamed for another mistake", function()
    local result = support.hooks({ ["Stop.lua"] = 'return "It\u{2019}s" )' }):run(testing.stop())
    assert.tells_user(result, "Stop.lua:1")
    assert.not_contains(result.stdout, "curly")
  end)
end)

describe("check", function()
  it("finds a script in a Windows code page", function()
    local project = cli.project { ["Stop.lua"] = 'return function()\n print "caf\233" end' }
    assert.contains(cli.ok(project, "check"), "Stop.lua:2: it is not UTF-8")
  end)

  it("finds a misspelt type of entry", function()
    local project = cli.project()
    cli.edit(project, function(hooks) table.insert(hooks.Stop[1].hooks, { type = "Command", command = "true" }) end)
    assert.contains(cli.run(project, "check").stdout, '`type` must be "command"')
  end)

  it("says where it could not read Codex CLI's settings", function()
    local project = testing.project()
    cli.ok(project, "init --no-starters --client codex")
    for text, finding in pairs {
      ['model = "a"\n[features]\nhooks\u{A0}= false\n'] = "config.toml:3: this does not read as TOML",
      ["\255\254a\0"] = "UTF-16",
      ["# Mine\r[features]\rhooks = false\r"] = "turns every hook off",
    } do
      project:write("~/.codex/config.toml", text)
      assert.contains(cli.run(project, "check --client codex").stdout, finding)
    end
    project:write(
      "~/.codex/config.toml",
      "a = [\n  1.5, \"b\", # c\n]\nd = 2027-01-02T03:04:05Z\n[[e]]\nf = { g = 'h' }\n"
    )
    assert.not_contains(cli.run(project, "check --client codex").stdout, "config.toml")
  end)
end)

describe("try", function()
  it("says why it has no effects to show", function()
    local project = cli.project { ["programs/tool.lua"] = "return {\u{A0}}" }
    assert.matches("programs/tool.lua:1.*no%-break space", cli.run(project, "try --bash 'tool a'").stdout)
  end)

  it("does not take a shell script for understood that the shell reads differently", function()
    local project = cli.project()
    for _, script in ipairs { "echo a\r#; rm x", "\u{FEFF}# a; rm x\n" } do
      project:write("a.sh", script)
      assert.matches("run +a%.sh", cli.ok(project, "try --bash 'bash a.sh'"))
    end
  end)
end)

describe("replay", function()
  it("says that it leaves a damaged line out", function()
    local project = cli.project { ["luahook.json"] = '{"record": true}', ["Stop.lua"] = cli.QUIET }
    project:run(testing.stop())
    project:shell "echo '{\"version\": 1,' >>~/.local/state/luahook/events.jsonl"
    assert.contains(cli.run(project, "replay").stderr, "events.jsonl has a damaged line")
  end)
end)

describe("a .env file that is partly UTF-16", function()
  local function wide(text) return (text:gsub(".", "%0\0")) end
  local first, second = "A_KEY=" .. secrets.KEY .. "\r\n", "B_KEY=" .. secrets.OTHER .. "\r\n"

  it("has all of its secrets redacted", function()
    for _, content in ipairs { first .. wide(second), "\255\254" .. wide(first) .. second } do
      local project = secrets.project({ "PostToolUse/secrets.lua" }, { [".env"] = content })
      assert.equal("[redacted A_KEY] [redacted B_KEY]", secrets.shown(project, secrets.KEY .. " " .. secrets.OTHER))
    end
  end)

  it("is refused by hook.dotenv, with the cause", function()
    local project = support.hooks({}, { [".env"] = first .. wide(second) })
    assert.contains(support.evaluate(project, "return select(2, hook.dotenv.read())"), ".env:2: this line is in UTF-16")
  end)
end)
