-- No command loses a change that somebody else makes while it runs.
local cli = require "spec.cli.support"
local json = require "dkjson"
local support = require "spec.support"
local testing = require "luahook.testing"

-- A handler that saves a file as it is loaded, which is while the command waits.
local function saving(path, text) return ('require("luahook").fs.write(%q, %q) %s'):format(path, text, cli.QUIET) end

local function at_once(project, commands)
  local line = '"$LUAHOOK" ' .. table.concat(commands, ' & "$LUAHOOK" ') .. " & wait"
  assert.equal("", project:shell(line).stderr)
end

describe("a file that is saved while handlers load", function()
  it("keeps that change through init", function()
    local project = support.hooks { ["Stop.lua"] = saving(cli.LOCAL, '{"model": "mine"}') }
    cli.ok(project, "init --no-starters")
    assert.equal("mine", cli.settings(project).model)
    assert.equal(1, #cli.entries(project, "Stop"))
  end)

  it("keeps that change through new", function()
    local project = cli.project()
    project:write(project.scripts .. "/Stop.lua", saving(cli.LOCAL, '{"model": "mine"}'))
    cli.ok(project, "new Setup a")
    assert.equal("mine", cli.settings(project).model)
    assert.equal(1, #cli.entries(project, "Setup"))
  end)

  it("keeps that change through plugin", function()
    local project = support.hooks {
      ["Stop/a.lua"] = saving("out/.claude-plugin/plugin.json", '{"license": "MIT"}'),
      ["Stop/b.lua"] = saving("out/hooks/hooks.json", '{"description": "Mine"}'),
    }
    cli.ok(project, "plugin .claude/luahook out")
    assert.equal("MIT", json.decode(project:read "out/.claude-plugin/plugin.json").license)
    assert.equal("Mine", json.decode(project:read "out/hooks/hooks.json").description)
  end)

  it("is left alone if it no longer parses", function()
    local project = support.hooks { ["Stop.lua"] = saving(cli.LOCAL, '{"model": ') }
    assert.contains(cli.run(project, "init --no-starters").stderr, "left as it is")
    assert.equal('{"model": ', project:read(cli.LOCAL))
  end)
end)

describe("commands that run at once", function()
  it("register every directory", function()
    local project = testing.project()
    at_once(project, { "init --dir a", "init --dir b", "init --dir c", "init --dir d" })
    assert.equal(4, #cli.entries(project, "Stop"))
  end)

  it("keep an event that is added after init has listed the handlers", function()
    local slow = [[if os.getenv "SLOW" then require("luahook").run { "sh", "-c", "touch loading; sleep 0.3" } end ]]
    local project = cli.project { ["Stop.lua"] = slow .. cli.QUIET }
    local wait_for_loading = "for _ in $(seq 500); do [ -e loading ] && break; sleep 0.01; done"
    project:shell(('SLOW=1 "$LUAHOOK" init & %s; "$LUAHOOK" new Setup a; wait'):format(wait_for_loading))
    assert.is_string(project:read "loading")
    assert.equal(1, #cli.entries(project, "Setup"))
  end)
end)

describe("init", function()
  it("writes nothing where the settings have no room for its entries", function()
    local project = testing.project { [cli.LOCAL] = '{"hooks":{"Stop":{}}}' }
    local before = cli.snapshot(project)
    assert.contains(cli.run(project, "init").stderr, "`hooks.Stop` must be")
    assert.equal(before, cli.snapshot(project))
  end)

  it("keeps the owner of the settings when root runs it", function()
    local project = testing.project { [cli.LOCAL] = "{}" }
    if project:shell("chown 1234:5678 " .. cli.LOCAL).status ~= 0 then return pending "needs root" end
    cli.ok(project, "init")
    assert.equal("1234:5678\n", project:shell("stat -c %u:%g " .. cli.LOCAL).stdout)
  end)
end)
