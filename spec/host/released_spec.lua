-- Uses what release 0.1.0 wrote, which fixtures/0.1.0/make recorded, with today's binary.
local cli = require "spec.cli.support"
local session = require "spec.support.session"
local support = require "spec.support"
local testing = require "luahook.testing"

local FIXTURE = support.root .. "/spec/fixtures/0.1.0"
local RECORDED_IN = "/tmp/fixture"

-- FNV-1a, by which 0.1.0 named the storage for a path.
local function hash(text)
  local value = 0xcbf29ce484222325
  for index = 1, #text do
    value = (value ~ text:byte(index)) * 0x100000001b3
  end
  return ("%016x"):format(value)
end

-- Copies the recorded storage, as it would be had the project been where this one is.
local function lay_storage(project)
  local hashes = {}
  for _, checkout in ipairs { "/project", "/worktree" } do
    for _, below in ipairs { "", "/.claude/luahook", "/.claude/luahook/packs/visits" } do
      hashes[hash(RECORDED_IN .. checkout .. below)] = hash(project.outside .. checkout .. below)
    end
  end
  local listing = project:shell(("cd %s/storage && find . -type f"):format(testing.quote(FIXTURE))).stdout
  for name in listing:gmatch "[^\n]+" do
    local content = support.read(FIXTURE .. "/storage/" .. name):gsub(RECORDED_IN, { [RECORDED_IN] = project.outside })
    project:write("~/.local/state/luahook/" .. name:gsub(("%x"):rep(16), hashes), content)
  end
end

local function released()
  local project = testing.project({ ["NOTES.md"] = "notes", ["src/a.c"] = "" }):repository()
  project:shell(("mkdir .claude && cp -R %s/scripts .claude/luahook"):format(testing.quote(FIXTURE)))
  project:write(".claude/luahook/.types/.gitignore", "*\n")
  local registration = support.read(FIXTURE .. "/registration.json")
  project:write(cli.LOCAL, (registration:gsub(RECORDED_IN .. "/bin/luahook", function() return project.binary end)))
  project:write(".git/info/exclude", "**/.claude/settings.local.json\n")
  lay_storage(project)
  return project
end

local function context(project, start, prompt) return session.send(project, start, testing.prompt(prompt)).context end

describe("what release 0.1.0 wrote", function()
  it("guards a session at the top, in a subfolder and in a worktree", function()
    local project = released()
    for _, start in ipairs { ".", "src", session.worktree(project) } do
      assert.contains(session.send(project, start, testing.bash "cat .env").reason, "secret-read")
      assert.equal("", session.send(project, start, testing.bash "ls").stdout)
    end
    assert.contains(cli.ok(project, "check"), "all is well")
  end)

  it("is still guarded after `git stash -u`", function()
    local project = released()
    project:git "stash -q -u"
    local probe = session.send(project, ".", testing.bash "cat .env")
    assert.contains(probe.reason, "secret-read")
    assert.contains(probe.message, "files are gone")
  end)

  it("keeps its state, and its pack with the pack's grant and state", function()
    local project = released()
    local told = context(project, ".", "main")
    assert.contains(told, "project 2, session 2")
    assert.contains(told, "visit 2: notes")
    assert.contains(cli.ok(project, "list"), "visits")
  end)

  it("adds a worktree's own state to the main checkout's, once", function()
    local project = released()
    assert.contains(context(project, session.worktree(project), "branch"), "project 2, session 2")
    assert.contains(context(project, ".", "branch"), "project 3,")
    assert.contains(context(project, project.outside .. "/worktree", "main"), "project 2,")
  end)

  it("keeps its state through a later rename", function()
    local project = released()
    context(project, ".", "main")
    session.rename(project)
    local told = context(project, ".", "main")
    assert.contains(told, "project 3, session 3")
    assert.contains(told, "visit 3: notes")
  end)

  it("shows its log, and goes on with it", function()
    local project = released()
    context(project, ".", "main")
    local log = cli.ok(project, "log")
    assert.contains(log, "PreToolUse/guard.lua")
    assert.equal(2, select(2, log:gsub("packs/visits/UserPromptSubmit%.lua", "")))
  end)

  it("replays its recorded events", function()
    local project = released()
    assert.contains(cli.ok(project, "replay"), "2 events")
    project:shell "rm .claude/luahook/PreToolUse/guard.lua"
    assert.equal(1, cli.run(project, "replay").status)
  end)
end)
