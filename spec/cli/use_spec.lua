local cli = require "spec.cli.support"
local json = require "dkjson"
local support = require "spec.support"
local testing = require "luahook.testing"

local DIRECTORY = ".claude/luahook/"

local function new_project(files)
  local project = testing.project(files)
  project.scripts = project:path ".claude/luahook"
  return project
end

local function listed(project)
  local names = {}
  for name in cli.ok(project, "use"):gmatch "\n[ *] (%S+) +%u" do
    names[#names + 1] = name
  end
  return names
end

describe("luahook use", function()
  it("lists each example and each starter, and writes nothing", function()
    local project = new_project()
    local before, names = cli.snapshot(project), " " .. table.concat(listed(project), " ") .. " "
    for _, name in ipairs(support.list "examples") do
      assert.equal(name ~= "README.md" and name ~= "marketplace", names:find(" " .. name .. " ", 1, true) ~= nil, name)
    end
    for _, event in ipairs(support.list "scripts") do
      for _, file in ipairs(support.list("scripts/" .. event)) do
        assert.contains(names, " " .. file:gsub("%.lua$", " "))
      end
    end
    assert.equal(before, cli.snapshot(project))
  end)

  it("fits every recipe into one directory, in which each handler loads", function()
    local project = new_project()
    local output = cli.ok(project, "use " .. table.concat(listed(project), " "))
    assert.not_contains(output, "Kept")
    assert.not_contains(output, "is there already")
    assert.not_contains(cli.run(project, "check").stdout, ".lua")
    assert.is_nil(cli.ok(project, "use"):find "\n  %l")
  end)

  it("registers the recipes' events and timeouts, and they work side by side", function()
    local project = new_project { Makefile = "test:\n\t@echo 1 test failed; false\n" }
    cli.ok(project, "use notify Test-Gate notify")
    assert.equal(1, #cli.entries(project, "Notification"))
    assert.is_true(cli.entries(project, "Stop")[1].timeout > 300)
    assert.contains(cli.ok(project, "use"), "* notify")

    project:run(testing.bash("echo x > code.c", ""))
    local result = project:run(testing.stop())
    assert.denies(result, "1 test failed")
    assert.contains(result.answer.terminalSequence, "Finished")
  end)

  it("leaves the starters for a later init", function()
    local project = new_project()
    cli.ok(project, "use notify")
    assert.contains(cli.ok(project, "init"), "PreToolUse/guard.lua")
  end)

  it("adds a starter to an older directory, and keeps its edited guard", function()
    local project = cli.project { ["pre_tool_use/guard.lua"] = cli.QUIET }
    assert.contains(cli.ok(project, "use undo guard"), "Kept .claude/luahook/pre_tool_use/guard.lua")
    assert.equal(support.read "scripts/PreToolUse/undo.lua", project:read(DIRECTORY .. "PreToolUse/undo.lua"))
    assert.is_nil(project:read(DIRECTORY .. "PreToolUse/guard.lua"))
    assert.equal(1, #cli.entries(project, "PostToolUseFailure"))
  end)

  it("adds options beside the user's, in a file from Windows", function()
    local config = '\239\187\191{\r\n  "options": {\r\n    "test": ["./t"]\r\n  }\r\n}\r\n'
    local project = cli.project { ["luahook.json"] = config }
    cli.ok(project, "use test-gate project-env")
    local text = project:read(DIRECTORY .. "luahook.json")
    assert.same({ test = { "./t" }, env_files = {}, variables = {} }, json.decode(text).options)
    assert.contains(text, '"env_files": [],\r\n')
  end)

  it("changes nothing the second time, nor after a recipe was copied by hand", function()
    local project = cli.project { ["Stop.lua"] = support.read "examples/judge/Stop.lua" }
    cli.ok(project, "use audit test-gate")
    local before = cli.snapshot(project)
    assert.contains(cli.ok(project, "use audit test-gate judge"), "judge is there already")
    assert.equal(before, cli.snapshot(project))
  end)

  for cause, case in pairs {
    ["lib/notify.lua"] = { { ["lib/notify.lua"] = "return 1" }, "audit notify" },
    ["did you mean `notify`"] = { {}, "audit notfy" },
    ["luahook.json"] = { { ["luahook.json"] = '{"options": []}' }, "audit test-gate" },
  } do
    it("changes nothing, and says: " .. cause, function()
      local project = support.hooks(case[1])
      local before = cli.snapshot(project)
      local output = cli.run(project, "use " .. case[2])
      assert.not_equal(0, output.status)
      assert.contains(output.stderr, cause)
      assert.equal(before, cli.snapshot(project))
    end)
  end

  it("says when luahook.json switches a recipe off", function()
    local project = cli.project { ["luahook.json"] = '{"disabled": ["Stop"]}' }
    assert.contains(cli.ok(project, "use notify"), "Stop/notify.lua will not run")
  end)

  it("registers for the user, the team or another client", function()
    local project = new_project()
    cli.ok(project, "use notify --user")
    assert.equal(1, #cli.entries(project, "Notification", "~/.claude/settings.json"))
    cli.ok(project, "use notify --shared")
    assert.equal("luahook", cli.entries(project, "Notification", cli.SHARED)[1].command)
    cli.ok(project, "use notify --client gemini")
    assert.contains(project:read ".gemini/settings.json", "--client gemini")
  end)
end)
