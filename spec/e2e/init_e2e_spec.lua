local cli = require "spec.cli.support"
local support = require "spec.support"

local function bash(command) return { name = "Bash", input = { command = command } } end

local function noting(name) return support.handler(('hook.fs.write("%s", "")'):format(name)) end

describe("what init registers, in the real client,", function()
  it("runs rare and background events, and tells of a misspelt one", function()
    local project = cli.project { ["SessionEnd.lua"] = noting "ended", ["async/PreToolUse.lua"] = noting "background" }
    project:write(project.scripts .. "/Sotp.lua", cli.QUIET)
    local report = support.claude(project, "Go", { bash "sleep 0.5" })
    assert.same({ "", "" }, { project:read "ended", project:read "background" })
    assert.contains(report.hooks[1].stdout, "rename it to Stop.lua")
  end)

  it("watches the file that a FileChanged matcher names, and runs the handler once for a change", function()
    local source = support.handler('hook.fs.append("changes", "x")', 'matcher = "watched.txt"')
    local project = cli.project({ ["FileChanged.lua"] = source }, { ["watched.txt"] = "" })
    support.claude(project, "Go", { bash "sleep 1; echo new > watched.txt; sleep 2" })
    assert.equal("x", project:read "changes")
  end)

  it("refuses calls once the binary is gone, and none after uninstall", function()
    local project = support.hooks()
    project:shell 'cp "$LUAHOOK" luahook && ./luahook init && rm luahook'
    support.claude(project, "Go", { bash "touch ran" })
    assert.is_nil(project:read "ran")
    cli.ok(project, "uninstall")
    support.claude(project, "Go", { bash "touch ran" })
    assert.equal("", project:read "ran")
  end)
end)
