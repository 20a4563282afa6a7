local support = require "spec.support"
local testing = require "luahook.testing"

local function handling(keys, reply, event)
  return support.hooks { [(event or "PreToolUse") .. ".lua"] = support.returning(reply, keys) }
end

local function monitor(command, response)
  return testing.tool("Monitor", { command = command, description = "watch", timeout_ms = 1000 }, response)
end

describe("the table of tools", function()
  local project = support.hooks()
  local function use(tool, input)
    local body = [[local use = require("luahook.native.tools").use()
      local paths = table.move(use, 1, #use, 1, {})
      return { language = use.language, complete = use.complete, sends = use.sends, destroys = use.destroys }, paths]]
    return support.evaluate(project, body, testing.tool(tool, input))
  end

  it("says whether it knows all that a call does", function()
    assert.same({ { complete = true, sends = false }, {} }, { use("TodoWrite", { todos = {} }) })
    assert.is_false(use("mcp__files__read", { path = "a" }).complete)
    assert.is_false(use("NewTool", {}).complete)
    assert.is_false(use("Read", {}).complete)
    assert.is_false(use("Bash", { command = 1 }).complete)
  end)

  it("knows each shell's language, and that a socket is no command", function()
    assert.equal("bash", use("Monitor", { command = "ls" }).language)
    assert.equal("unreadable", use("PowerShell", { command = "ls" }).language)
    assert.same({ complete = true, sends = true }, (use("Monitor", { ws = { url = "wss://example.invalid" } })))
  end)

  it("gives a search's folder with each of its globs", function()
    local _, paths = use("Grep", { pattern = "x", glob = "*.{c,h},src/** !*.o" })
    assert.same({ "**/*.{c,h}", "src/**" }, { paths[1].glob, paths[2].glob, paths[3] })
    assert.same({ project.root, true, true }, { paths[1].path, paths[1].reads, paths[1].recursive })
  end)

  it("tells a patch that deletes from one that writes", function()
    local _, paths = use("Edit", { file_path = "a", patch_action = "delete" })
    assert.same({ true, false }, { paths[1].deletes, paths[1].writes })
  end)
end)

describe("a command in the Monitor tool", function()
  local events = { "PreToolUse", "PermissionRequest", "PermissionDenied", "PostToolUse", "PostToolUseFailure" }
  for _, name in ipairs(events) do
    it("is judged as Bash on " .. name, function()
      local event = monitor("git push", name == "PostToolUse" and { taskId = "1" } or nil)
      event.hook_event_name = name
      for _, keys in ipairs { 'matcher = "Bash"', 'matcher = "^Bash$"', 'command = "git push"', 'matcher = "*"' } do
        assert.equal("Bash", handling(keys, "{ systemMessage = event.tool_name }", name):run(event).message)
      end
    end)
  end

  it(
    "keeps its name for a matcher that asks for it",
    function()
      assert.denies(handling('matcher = "Bash|Monitor"', "{ deny = event.tool_name }"):run(monitor "ls"), "Monitor")
    end
  )

  it("keeps its other fields in a rewrite", function()
    for _, field in ipairs { "rewrite", "updatedInput" } do
      local project = handling('matcher = "Bash", rewrites = true', ('{ %s = { command = "pwd" } }'):format(field))
      assert.same({ command = "pwd", description = "watch", timeout_ms = 1000 }, project:run(monitor "ls").input)
    end
  end)

  it("does not break a handler that rewrites Bash's output", function()
    local reply = "{ rewrite = { stdout = event.tool_response.stdout:upper() } }"
    local result =
      handling('matcher = "Bash", rewrites = true', reply, "PostToolUse"):run(monitor("ls", { taskId = "1" }))
    assert.is_nil(result.message)
    assert.same({ taskId = "1" }, result.output or { taskId = "1" })
  end)

  it("is not Bash where it watches a socket, and nor is PowerShell", function()
    local project = handling('matcher = "Bash"', '{ deny = "no" }')
    assert.silent(project:run(testing.tool("Monitor", { ws = { url = "wss://example.invalid" } })))
    assert.silent(project:run(testing.tool("PowerShell", { command = "ls" })))
  end)
end)

describe("an `allow` under `command`", function()
  local project = handling('command = { "echo", "ls" }', "{ allow = true }")

  it("holds for the usual streams", function()
    for _, command in ipairs { "echo x >/dev/stderr", "ls <f 2>&1 >/dev/null", "ls </dev/stdin" } do
      assert.allows(project:run(testing.bash(command)))
    end
    assert.allows(project:run(monitor "ls"))
  end)

  for _, command in ipairs {
    "echo x <f >/dev/stdin",
    "echo x 3<f >/dev/fd/3",
    "echo x >>/dev/fd/7",
    "echo x 1<f >/dev/stdout",
    "echo x <f 2>&0 >/dev/stderr",
    "{ echo x >/dev/stdout; } 1<f",
    "coproc PATH { ls; }",
    "coproc ls",
  } do
    it("does not cover " .. command, function() assert.silent(project:run(testing.bash(command))) end)
  end

  it("does not cover a way out of the client's sandbox", function()
    assert.silent(project:run(testing.tool("Bash", { command = "ls", dangerouslyDisableSandbox = true })))
    assert.silent(project:run(testing.tool("Bash", { command = "ls", allowed_domains = { "example.invalid" } })))
    assert.allows(project:run(testing.tool("Bash", { command = "ls", dangerouslyDisableSandbox = false })))
  end)
end)

describe("an `allow` under `path`", function()
  for _, case in ipairs {
    { '"docs/**"', "Glob", { path = "docs", pattern = "**/*.md" }, true },
    { '"docs/**"', "Glob", { path = "docs", pattern = "/outside/*" }, false },
    { '"docs/**"', "Glob", { path = "docs", pattern = "../*" }, false },
    { '"docs/**"', "Glob", { path = "docs", pattern = "*/../../*" }, false },
    { '"docs/**"', "Glob", { path = "docs", pattern = "{/outside,a}/*" }, false },
    { '"docs/**"', "mcp__files__move", { path = "docs/a.md", destination = "/outside/a" }, false },
    { '"docs/**"', "Artifact", { file_path = "docs/a.md" }, false },
    { '"docs/**"', "Grep", { path = "docs" }, true },
    { '"docs/*"', "Grep", { path = "docs/api" }, false },
    { '"docs/*.md"', "Grep", { path = "docs/a.md" }, true },
    { '{ "docs/**", "!docs/private/**" }', "Grep", { path = "docs" }, false },
    { '{ "docs/**", "!docs/private/**" }', "Grep", { path = "docs/api" }, true },
    { '{ "docs/**", "!**/*.key" }', "Grep", { path = "docs/api" }, false },
    { '"!~/.ssh/**"', "Grep", { path = "/" }, false },
  } do
    local globs, tool, input, expected = table.unpack(case)
    it(("%s on %s %s %s is %s"):format(globs, tool, input.path, input.pattern, expected), function()
      local project = handling("path = " .. globs, "{ allow = true }")
      project:write("docs/a.md", "")
      assert.equal(expected and "allow" or nil, project:run(testing.tool(tool, input)).decision)
    end)
  end
end)

describe("`path` and a search's own glob", function()
  for _, case in ipairs {
    { '"secrets/**"', "secrets/**", true },
    { '"secrets/"', "*.c secrets/*.txt", true },
    { '"secrets/**"', "{docs,secrets}/**", true },
    { '"secrets/**"', "**/secret*/*", true },
    { '"config/prod.key"', "*.key", true },
    { '"**/*.pem"', "server.pem", true },
    { '"src/secrets/**"', "secrets/*", true, "src" },
    { '"src/secrets/**"', "src/secrets/*", true, "src" },
    { '"secrets/**"', "project/secrets/*", true, ".." },
    { '"secrets/**"', "*.c", false },
    { '"secrets/**"', "src/**", false },
    { '"secrets/**"', "!secrets/**", false },
    { '{ "secrets/**", "!secrets/README.md" }', "secrets/README.md", false },
  } do
    local globs, glob, expected, folder = table.unpack(case)
    it(("%s on %s is %s"):format(globs, glob, expected), function()
      local event = testing.tool("Grep", { pattern = "x", glob = glob, path = folder })
      assert.equal(expected and "deny" or nil, handling("path = " .. globs, '{ deny = "no" }'):run(event).decision)
    end)
  end

  it("takes a search with no folder to be in the agent's own", function()
    local project = handling('path = "secrets/**"', '{ deny = "no" }')
    local event = testing.tool("Grep", { pattern = "x" })
    assert.silent(project:run(event))
    event.cwd = project:path "secrets"
    assert.denies(project:run(event))
  end)
end)

describe("a model's matcher", function()
  it("ignores the suffix [1m]", function()
    local project = handling('matcher = "claude-opus-4-6"', '{ deny = "no" }', "PreModelSwitch")
    assert.denies(project:run(testing.event("PreModelSwitch", { to_model = "claude-opus-4-6[1m]" })))
    assert.silent(project:run(testing.event("PreModelSwitch", { to_model = "claude-opus-4-7[1m]" })))
  end)
end)
