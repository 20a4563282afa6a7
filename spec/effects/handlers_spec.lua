local effects = require "spec.effects.support"
local json = require "dkjson"
local support = require "spec.support"
local testing = require "luahook.testing"

local GENERATED = [[return {
  effect = { "write", "delete" },
  path = "gen/**",
  run = function(event, effect) return { deny = effect.path .. " is generated." } end,
}]]

local LIST = support.returning "{ context = hook.json.encode(hook.effects()) }"

local function tool(name, input, event)
  return testing.event(event or "PreToolUse", { tool_name = name, tool_input = input })
end

local function lines_of(project, event, flags)
  local lines = {}
  for index, effect in ipairs(json.decode(project:run(event, flags).context)) do
    lines[index] = effects.line(project, effect)
  end
  return lines
end

describe("the handler key `effect`", function()
  local project = support.hooks(
    { ["PreToolUse.lua"] = GENERATED },
    { ["gen/api.c"] = "", ["src/a.c"] = "", [".git/HEAD"] = "" }
  )
  project:shell "ln -s gen shortcut"

  for _, command in ipairs {
    "sed -i s/a/b/ gen/api.c",
    "cat > gen/new.c <<E\nx\nE",
    "mv gen/api.c src",
    "cp src/a.c gen",
    "git checkout -- gen/api.c",
    "cd gen && rm *.c",
    "rm -rf .",
    "rm gen/$name",
    "echo x > shortcut/api.c",
    "find . -name '*.c' -delete",
  } do
    it("sees " .. command, function() assert.denies(project:run(testing.bash(command)), "is generated") end)
  end

  for _, command in ipairs {
    "cat gen/api.c",
    "cp gen/api.c src",
    "rm -rf src",
    "find . -name '*.o' -delete",
    "git commit -m gen/x",
  } do
    it("passes " .. command, function() assert.silent(project:run(testing.bash(command))) end)
  end

  it("sees the tools that edit", function()
    assert.denies(project:run(testing.write("gen/api.c", "x")), project:path "gen/api.c")
    assert.denies(project:run(tool("Edit", { file_path = project:path "gen/api.c" })))
    assert.silent(project:run(testing.read "gen/api.c"))
  end)

  it("looks below a folder for a glob that starts with a wildcard", function()
    local keys = 'effect = "delete", path = "**/*.pb.go"'
    local app = support.hooks(
      { ["PreToolUse.lua"] = support.returning("{ deny = 'no' }", keys) },
      { ["a/b/x.pb.go"] = "", ["c/y.go"] = "" }
    )
    assert.denies(app:run(testing.bash "rm -r a"))
    assert.silent(app:run(testing.bash "rm -r c"))
  end)

  it("gives the command that causes the effect", function()
    local reply = "{ deny = command.command.program .. ': ' .. tostring(command.command) }"
    local app = support.hooks { ["PreToolUse.lua"] = support.returning(reply, 'effect = "delete"') }
    assert.denies(app:run(testing.bash "ls; sudo rm -f a"), "rm: rm -f a")
  end)

  it("approves only a call whose every effect it has allowed", function()
    local keys = 'effect = { "read", "unknown" }, path = "docs/**"'
    local app = support.hooks({ ["PreToolUse.lua"] = support.returning("{ allow = true }", keys) }, { ["docs/a"] = "" })
    app:shell "ln -s /etc/passwd docs/out"
    assert.allows(app:run(testing.bash "cat docs/a | head -1"))
    for _, command in ipairs { "cat docs/a b", "cat docs/a > docs/b", "cat --frob docs/a", "cat docs/out" } do
      assert.silent(app:run(testing.bash(command)))
    end
  end)

  it("sees the call both before and after a rewrite", function()
    local app = support.hooks {
      ["PreToolUse/a.lua"] = GENERATED,
      ["PreToolUse/b.lua"] = support.returning("{ rewrite = { command = 'ls' } }", "rewrites = true"),
    }
    assert.denies(app:run(testing.bash "rm gen/a"))
  end)

  it("fails on a kind that does not exist, and beside `command`", function()
    local app = support.hooks { ["PreToolUse.lua"] = support.returning("nil", 'effect = "writes"') }
    assert.asks(app:run(testing.bash "ls"), "`effect` must be")
    app = support.hooks { ["PreToolUse.lua"] = support.returning("nil", 'effect = "write", command = "rm"') }
    assert.asks(app:run(testing.bash "ls"), "do not go together")
  end)
end)

describe("hook.effects", function()
  local project = support.hooks(
    { ["PreToolUse.lua"] = LIST, ["PostToolUse.lua"] = LIST, ["UserPromptSubmit.lua"] = LIST },
    { ["src/a"] = "" }
  )

  it("describes the client's own tools", function()
    assert.same({ "read a" }, lines_of(project, testing.read "a"))
    assert.same({ "write:replace a" }, lines_of(project, testing.write("a", "x")))
    assert.same({ "read src recursive partial" }, lines_of(project, tool("Grep", { path = "src", glob = "*.c" })))
    assert.same({ "delete a" }, lines_of(project, tool("Monitor", { command = "rm a" })))
    assert.same({ "send network:*" }, lines_of(project, tool("WebFetch", { url = "https://example.com" })))
    assert.same({}, lines_of(project, tool("TodoWrite", {})))
    assert.same({ "unknown:tool mcp__notes__add" }, lines_of(project, tool("mcp__notes__add", {})))
    assert.same({ "unknown:syntax PowerShell" }, lines_of(project, tool("PowerShell", { command = "ls" })))
  end)

  it("is empty where there is no tool call", function() assert.same({}, lines_of(project, testing.prompt "hello")) end)

  it("allows for the cd that a finished call has made", function()
    local event = tool("Bash", { command = "cd src && sed -i s/a/b/ a" }, "PostToolUse")
    event.tool_response, event.cwd = { stdout = "" }, project:path "src"
    assert.same({ "read:names src", "write src/a" }, lines_of(project, event))
  end)

  it("works out a call once, and gives each handler its own copy", function()
    local app = support.hooks {
      ["programs/tool.lua"] = 'return { inspect = function(_, call) print "inspected" call:add "run" end }',
      ["PreToolUse/a.lua"] = support.handler "hook.effects()[1].kind = 'changed'",
      ["PreToolUse/b.lua"] = support.returning "{ deny = hook.effects()[1].kind }",
    }
    assert.equal("run", app:run(testing.bash "tool").reason)
    assert.equal(1, select(2, support.read(app.home .. "/.local/state/luahook/log.jsonl"):gsub("inspected", "")))
  end)
end)

describe("a user's description", function()
  local MIRROR = [[return {
    options = "-a -v -z -e= --exclude=",
    inert = "-n --dry-run",
    operands = { sources = "read", last = "write" },
    when = { ["--delete*"] = { last = "delete" } },
  }]]

  it("gives the effects of its program", function()
    local project =
      support.hooks { ["PreToolUse.lua"] = LIST, ["programs/Mirror.lua"] = "\239\187\191" .. MIRROR:gsub("\n", "\r\n") }
    assert.same({ "read a", "write b" }, lines_of(project, testing.bash "mirror -av -e ssh a b"))
    assert.same({ "read a", "delete b" }, lines_of(project, testing.bash "mirror --delete-after a b"))
    assert.same({ "read:names dry-run:mirror", "read a" }, lines_of(project, testing.bash "mirror -n a b"))
    assert.same({ "unknown:option --fast", "read a", "write b" }, lines_of(project, testing.bash "mirror --fast a b"))
  end)

  it("replaces a built-in one, adds a subcommand, and makes a wrapper for the `command` key", function()
    local project = support.hooks {
      ["PreToolUse/list.lua"] = LIST,
      ["PreToolUse/rm.lua"] = support.returning("{ ask = 'rm' }", 'command = "rm"'),
      ["programs/cat.lua"] = 'return { operands = "write" }',
      ["programs/git-absorb.lua"] = 'return { effects = "change git:history" }',
      ["programs/within.lua"] = 'return { wraps = "command", skips = 1 }',
    }
    assert.same({ "write a", "change git:history" }, lines_of(project, testing.bash "cat a; git absorb"))
    assert.asks(project:run(testing.bash "within box rm a"), "rm")
  end)

  for cause, source in pairs {
    ["programs/tool.lua:1: unexpected symbol"] = "return { = }",
    ["it must return a table"] = "",
    ["`operand` is not a key"] = 'return { operand = "read" }',
    ["`raed` is not a kind"] = 'return { operands = "raed" }',
    ["`force` is no option"] = 'return { options = "force" }',
    ["it holds a list"] = 'return { options = { "-a" } }',
    ["`inspect` must be a function"] = 'return { inspect = "x" }',
    ["`names` is only for built-in"] = 'return { names = "a b" }',
    ["programs/tool.lua:1: boom"] = 'return { inspect = function() error "boom" end }',
    ["`dlete` is not a kind"] = 'return { inspect = function(_, call) call:add "dlete" end }',
  } do
    it("is a failure that names its file, where " .. cause, function()
      local project = support.hooks { ["PreToolUse.lua"] = LIST, ["programs/tool.lua"] = source }
      local result = project:run(testing.bash "tool a")
      assert.asks(result, cause)
      assert.contains(result.reason, "programs/tool.lua")
      assert.same({ "read a" }, lines_of(project, testing.bash "cat a"))
    end)
  end

  it("is held to the handler's limits", function()
    local project = support.hooks {
      ["PreToolUse.lua"] = LIST,
      ["programs/tool.lua"] = "while true do end",
      ["luahook.json"] = '{"limits":{"instructions":100000}}',
    }
    assert.asks(project:run(testing.bash "tool"), "instructions")
  end)

  it("is not taken from a pack, which reads no script either", function()
    local project = support.hooks({
      ["packs/p/PreToolUse.lua"] = LIST,
      ["packs/p/programs/tool.lua"] = "return {}",
      ["luahook.json"] = '{"packs":{"p":{"grants":{"reply":["context"]}}}}',
    }, { ["x.sh"] = "rm private" })
    local context = project:run(testing.bash "tool; sh x.sh; rm a").context
    assert.contains(context, '"how":"program"')
    assert.contains(context, '"kind":"delete"')
    assert.is_nil(context:find "private")
  end)
end)
