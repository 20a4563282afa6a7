-- Files as Windows editors save them.
local cli = require "spec.cli.support"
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
