local cli = require "spec.cli.support"
local session = require "spec.support.session"
local support = require "spec.support"
local testing = require "luahook.testing"

local SECRET = "q8Zr4TmW1xKd7HvB2nLp"
local RULE = ".claude/luahook/PreToolUse/rule.lua"

local function initialised()
  local project = testing.project({ [".gitignore"] = ".env\n", [".env"] = "API_KEY=" .. SECRET }):repository()
  cli.ok(project, "init")
  return project
end

local function send(project, event, session_id)
  event.session_id = session_id or event.session_id
  return session.send(project, ".", event)
end

local function probe(project) return send(project, testing.bash "cat .env") end

local function message_at_start(project, session_id)
  return send(project, { hook_event_name = "SessionStart", source = "startup" }, session_id).message
end

describe("the guard, before a stash,", function()
  it("asks only if a handler with no stand-in would go", function()
    local project, stash = initialised(), testing.bash "git stash --include-untracked"
    project:write(".claude/luahook/Stop/own.lua", cli.QUIET)
    assert.equal("", send(project, stash).stdout)
    project:write(RULE, cli.QUIET)
    assert.matches("PreToolUse/rule.lua: stashing this.*stash%-hooks", send(project, stash).reason)
    assert.equal("", send(project, testing.bash "git stash; git stash -u -- src").stdout)
    project:git("add " .. RULE .. " && git commit -qm Rule")
    assert.equal("", send(project, stash).stdout)
  end)

  it("asks if a path that is stashed holds such a handler", function()
    local project = initialised()
    project:write(RULE, cli.QUIET)
    for _, paths in ipairs { ".", "src .claude", ".claude/luahook/PreToolUse", ":/" } do
      assert.contains(send(project, testing.bash("git stash -u -- " .. paths)).reason or "", "stash-hooks")
    end
  end)

  it("asks if git cannot say what would go", function()
    local project = initialised()
    project:write(".git/index", "damaged")
    assert.contains(send(project, testing.bash "git stash -u").reason or "", "git could not say")
  end)

  it("asks if the registration would go", function()
    local project = initialised()
    assert.matches("settings.local.json: stashing this", send(project, testing.bash "git stash -a").reason)
    cli.ok(project, "init --shared")
    project.env.PATH = project.binary:match "(.*)/" .. ":" .. os.getenv "PATH"
    assert.equal("", send(project, testing.bash "git stash -u").stdout)
    cli.ok(project, "init --client codex")
    assert.contains(send(project, testing.bash "git stash -u").reason, ".codex/hooks.json")
  end)
end)

describe("a directory that has lost its starter scripts", function()
  for how, command in pairs {
    ["`git stash -u`"] = "git stash -q -u",
    ["`git clean`, which spares a tracked handler"] = "git add " .. RULE .. " && git clean -qfd",
    ["a checkout of an older branch"] = "git add " .. RULE .. [[ .claude/luahook/.luarc.json && git commit -qm Older &&
      git add -A && git commit -qm Starters && git checkout -q HEAD~]],
  } do
    it("keeps the guard, redaction and undo after " .. how, function()
      local project = initialised()
      project:write(RULE, cli.QUIET)
      project:git("status && " .. command)
      local asked = probe(project)
      assert.contains(asked.reason, "secret-read")
      assert.contains(asked.message, "files are gone")
      assert.contains(asked.message, "luahook init --no-starters")
      assert.equal("", send(project, testing.bash "git stash pop").stdout)
      assert.equal("[redacted API_KEY]", send(project, testing.bash("make", SECRET)).output.stdout)

      project:write("notes", "only copy")
      send(project, testing.write("notes", "spoilt"))
      project:write("notes", "spoilt")
      cli.ok(project, "undo notes")
      assert.equal("only copy", project:read "notes")

      assert.contains(message_at_start(project, "next"), "files are gone")
      local check = cli.run(project, "check")
      assert.equal(1, check.status)
      assert.contains(check.stdout, "files are gone")
    end)
  end

  it("is quiet once they are back, or their folder is only spelt differently", function()
    local project = initialised()
    project:git "stash -q -u"
    assert.contains(message_at_start(project), "files are gone")
    project:git "stash pop -q"
    project:shell "mv .claude/luahook/PreToolUse .claude/luahook/pre_tool_use"
    assert.is_nil(message_at_start(project, "next"))
    assert.is_nil(probe(project).message)
  end)

  it("does without one only when the user says so", function()
    local project = initialised()
    project:shell "rm .claude/luahook/PreToolUse/guard.lua"
    assert.contains(cli.ok(project, "init"), "luahook check")
    assert.contains(probe(project).message, "PreToolUse/guard.lua")
    project:write(".claude/luahook/luahook.json", '{"disabled": ["guard"]}')
    assert.silent(probe(project))
    project:shell "rm .claude/luahook/luahook.json"
    assert.asks(probe(project))
    cli.ok(project, "init --no-starters")
    assert.silent(probe(project))
    assert.is_nil(message_at_start(project, "next"))
  end)

  it("misses one that `use` has added", function()
    local project = testing.project { [".env"] = "KEY=1" }
    cli.ok(project, "init --no-starters")
    assert.silent(probe(project))
    cli.ok(project, "use guard")
    project:shell "rm .claude/luahook/PreToolUse/guard.lua"
    assert.asks(probe(project), "secret-read")
  end)

  it("takes a broken link for a failure, and not for a loss", function()
    local project = initialised()
    project:shell "ln -sf nowhere .claude/luahook/PreToolUse/guard.lua"
    assert.asks(send(project, testing.bash "ls"), "cannot be loaded")
  end)
end)

describe("a directory that has lost a file of the user's own", function()
  for _, file in ipairs { "PreToolUse/rule.lua", "Stop.lua", "luahook.json" } do
    it("names " .. file .. " by the end of the turn, though `init` never saw it", function()
      local project = initialised()
      project:git "add -A && git commit -q -m Starters"
      project:write(".claude/luahook/" .. file, file:find "json" and "{}" or cli.QUIET)
      assert.is_nil(send(project, testing.prompt "hello").message)
      project:git "stash -q -u"
      assert.contains(send(project, testing.event "Stop").message, file)
      assert.is_nil(send(project, testing.prompt "hello").message)
      assert.contains(message_at_start(project, "next"), "run `luahook init` if")
      assert.contains(cli.ok(project, "check"), "1 warning")
      cli.ok(project, "init")
      assert.is_nil(message_at_start(project, "third"))
    end)
  end

  it("keeps no list where `init` has not been", function()
    local project = support.hooks { ["Stop.lua"] = cli.QUIET }
    project:run(testing.prompt "hello")
    project:shell "rm .claude/luahook/Stop.lua"
    assert.silent(project:run(testing.prompt "hello"))
    assert.equal(".keep\n", project:shell("ls -A .claude/luahook").stdout)
  end)
end)
