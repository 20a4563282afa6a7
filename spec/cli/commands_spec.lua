local cli = require "spec.cli.support"
local support = require "spec.support"
local testing = require "luahook.testing"

local function names()
  local found = {}
  for index, file in ipairs(support.list "lua/luahook/cli/commands") do
    found[index] = file:gsub("%.lua$", "")
  end
  return found
end

describe("the command line", function()
  local project = support.hooks()

  it("has help with an example for each command, and the man page and the manual have them all", function()
    local overview, manual, page =
      cli.ok(project, "--help"), cli.ok(project, "help --man"), support.read "docs/commands.md"
    for _, name in ipairs(names()) do
      assert.contains(cli.ok(project, name .. " --help"):match "Example:\n.*", "luahook " .. name)
      assert.contains(overview, "\n  " .. name .. " ")
      assert.contains(manual, ".SS \\&luahook " .. name:gsub("%-", "\\-"))
      assert.contains(page, "`luahook " .. name)
    end
  end)

  for arguments, message in pairs {
    chekc = "did you mean `check`?",
    ["try --bsah ls"] = "did you mean `--bash`?",
    ["try --bash"] = "needs a value",
    ["try --bash a --prompt b"] = "do not go together",
    ["try Stop --bash a"] = "does not go with Stop",
    ["try 'rm -rf a/b'"] = "put --bash before it",
    ["try Sotp"] = "did you mean `Stop`?",
    ["init --client nobody"] = "takes claude",
    ["init here"] = "did not expect `here`",
    ["check --json=1"] = "takes no value",
    ["log -n -1"] = "whole number",
    ["log --since yesterday"] = "such as 30m",
    ["new Stop"] = "expected EVENT NAME",
    ["new Stop ../x"] = "will not do",
    ["new Stop x_spec"] = "will not do",
  } do
    it("refuses `" .. arguments .. "`", function()
      local output = cli.run(project, arguments)
      assert.same({ 64, "" }, { output.status, output.stdout })
      assert.contains(output.stderr, message)
    end)
  end

  it("completes commands, options and values in bash", function()
    project:write("completions", cli.ok(project, "completions bash"))
    local function complete(words)
      local script = ". ./completions; COMP_WORDS=(luahook %s); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); "
        .. '_luahook; echo "${COMPREPLY[@]}"'
      return project:shell("bash -c " .. testing.quote(script:format(words))).stdout
    end
    assert.equal("uninstall\n", complete "uni")
    assert.equal("--bash\n", complete "try --ba")
    assert.equal("SessionStart SessionEnd\n", complete "new Sess")
    assert.equal("defer\n", complete "log --verdict def")
  end)
end)

describe("new and test", function()
  it("write a handler and a spec that passes, for every event", function()
    local project = testing.project()
    cli.ok(project, "init")
    project:shell "rm .claude/settings.local.json"
    for _, name in ipairs(support.EVENTS) do
      cli.ok(project, "new " .. name .. " mine")
    end
    assert.contains(cli.ok(project, "test"), 2 * #support.EVENTS - 1 .. " successes / 0 failures")
    cli.ok(project, "init")
    cli.ok(project, "check --strict")
  end)

  it("register the event, use the folder that is there, and overwrite nothing", function()
    local project = cli.project { ["pre_compact/.keep"] = "" }
    cli.ok(project, "new PreCompact mine.lua")
    assert.equal(1, #cli.entries(project, "PreCompact"))
    local path = project:write(".claude/luahook/pre_compact/mine.lua", cli.QUIET)
    assert.contains(cli.run(project, "new PreCompact mine").stderr, "is there already")
    assert.equal(cli.QUIET, project:read(path))
  end)

  it("do not take a handler's failure for its question", function()
    local spec = 'it("asks", function() local testing = require "luahook.testing" assert.asks(%s) end)'
    local project = support.hooks { ["PreToolUse.lua"] = support.handler 'error "slip"' }
    project:write(project.scripts .. "/a_spec.lua", spec:format 'testing.project():run(testing.bash "ls")')
    assert.contains(cli.run(project, "test").stdout, "A handler failed")
    project:write(project.scripts .. "/a_spec.lua", spec:format 'testing.project():run(testing.bash "ls"), "slip"')
    cli.ok(project, "test")
  end)

  it("fail with a failing spec or with none, and pick by file or name", function()
    local project = support.hooks {
      ["lib/sum.lua"] = "return function(a, b) return a + b end",
      ["packs/theirs/a_spec.lua"] = "error 'not ours'",
    }
    project:write(".busted", 'return { default = { tags = { "theirs" } } }')
    assert.contains(cli.run(project, "test").stderr, "there is no *_spec.lua")
    project:write(
      project.scripts .. "/it's good_spec.lua",
      'it("adds (1)", function() assert.equal(3, require "sum"(1, 2)) end)'
    )
    cli.ok(project, "test")
    project:write(project.scripts .. "/Stop/bad_spec.lua", 'it("fails", function() assert.equal(1, 2) end)')
    assert.equal(1, cli.run(project, "test").status)
    assert.equal(1, #cli.json(project, "test").failures)
    assert.contains(cli.ok(project, "test --filter 'adds (1)'"), "1 success")
    assert.contains(cli.ok(project, "test .claude/luahook/*good_spec.lua"), "1 success")
  end)

  it("run the specs without the imported hooks, whose scripts a scratch project lacks", function()
    local project = support.hooks({ ["Stop/mine.lua"] = cli.QUIET }, {
      [cli.LOCAL] = '{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "./old.sh"}]}]}}',
    })
    cli.ok(project, "import --yes")
    project:write(
      project.scripts .. "/a_spec.lua",
      'local t = require "luahook.testing" it("x", function() assert.silent(t.project():run(t.bash "ls")) end)'
    )
    assert.contains(cli.ok(project, "test"), "without 1 imported hook")
    assert.equal(1, #cli.json(project, "test").successes)
    assert.contains(cli.run(project, "try --bash ls").stdout, "old.sh")
  end)

  it("run a pack's specs in the sandbox", function()
    local project = support.hooks {
      ["pack.json"] = '{"name": "p"}',
      ["Stop.lua"] = support.handler 'hook.run { "true" }',
      ["a_spec.lua"] = 'local t = require "luahook.testing" '
        .. 'it("x", function() assert.tells_user(t.project():run(t.stop()), "run") end)',
    }
    cli.ok(project, "test")
  end)

  it("say how to get busted", function()
    local project = support.hooks { ["a_spec.lua"] = "" }
    local output = project:shell 'PATH=/nowhere "$LUAHOOK" test'
    assert.equal(1, output.status)
    assert.contains(output.stderr, "apt install lua5.4 lua-busted")
  end)
end)

describe("the editor's definitions", function()
  local server = os.getenv "LUAHOOK_LANGUAGE_SERVER"
  local function findings(project)
    local command = "cd .claude/luahook && %s --check=. --checklevel=Warning --logpath=$HOME/log --metapath=$HOME/meta"
    return project:shell(command:format(testing.quote(server))).stdout
  end

  it("keep the user's .luarc.json, and are renewed", function()
    local project = cli.project { [".luarc.json"] = "{}", [".types/events.lua"] = "old" }
    assert.equal("{}", project:read ".claude/luahook/.luarc.json")
    assert.contains(project:read ".claude/luahook/.types/events.lua", "---@class luahook.Stop: luahook.Event")
  end)

  local with_server = server and it or pending
  with_server("pass what init and new write, and flag a wrong field", function()
    local project = testing.project()
    project:shell '"$LUAHOOK" init; for event in PreToolUse Stop SessionStart; do "$LUAHOOK" new $event mine; done'
    assert.contains(findings(project), "no problems found")
    local source =
      'local hook = require "luahook"\n---@type luahook.Stop.Handler\nreturn { run = function(event) %s end }'
    project:write(".claude/luahook/Stop/a.lua", source:format "print(event.promt, hook.git.statsu)")
    local text = findings(project)
    for _, part in ipairs { "Undefined field `promt`", "Undefined field `statsu`" } do
      assert.contains(text, part)
    end
  end)
end)
