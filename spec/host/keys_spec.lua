local support = require "spec.support"
local testing = require "luahook.testing"

describe("`matcher`", function()
  local function matches(matcher, event)
    local handler = support.returning('{ systemMessage = "ran" }', ("matcher = %q"):format(matcher))
    local result = support.hooks({ [event.hook_event_name .. ".lua"] = handler }):run(event)
    assert(result.message == "ran" or result.stdout == "", result.stdout)
    return result.message == "ran"
  end

  for _, case in ipairs {
    { "", "Bash", true },
    { "*", "Bash", true },
    { "bash", "Bash", false },
    { "Edit|Write", "NotebookEdit", false },
    { "Edit, Write", "Write", true },
    { "Edit Write", "Write", false },
    { "Edit|mcp__.*", "NotebookEdit", true },
    { "mcp__notes", "mcp__notes__add", false },
    { "^Edit$,Write", "Write", false },
    { "Bash(git *)", "Bash", false },
    { "Task", "Agent", true },
    { "^Task$", "Agent", true },
  } do
    local matcher, tool, expected = table.unpack(case)
    it(
      ("%q on %s is %s"):format(matcher, tool, expected),
      function() assert.equal(expected, matches(matcher, testing.tool(tool, {}))) end
    )
  end

  it("tests each event's own field, and is ignored where the client ignores it", function()
    for _, source in ipairs { "startup", "resume", "clear", "compact", "fork" } do
      assert.equal(source == "resume" or source == "fork", matches("resume|fork", testing.start(source)))
    end
    assert.is_true(matches("^\\.env$", testing.event("FileChanged", { file_path = "/a/.env" })))
    assert.is_false(matches("a, b", testing.event("StopFailure", { error = "b" })))
    assert.is_true(matches("anything", testing.prompt "x"))
  end)

  it("does not let a call pass that names no tool", function()
    local project = support.hooks { ["PreToolUse.lua"] = support.returning('{ deny = "no" }', 'matcher = "Bash"') }
    assert.asks(project:run(testing.event("PreToolUse", { tool_name = 5 })), "no `tool_name`")
  end)

  it("that is a broken regex fails, rather than never matching", function()
    local project = support.hooks { ["PreToolUse.lua"] = 'return {\n  matcher = "Bash(",\n  run = print,\n}' }
    assert.asks(
      project:run(testing.bash "ls"),
      "PreToolUse.lua:2: `matcher` is a bad regex: missing closing parenthesis"
    )
  end)
end)

describe("`path`", function()
  local function project_with(globs, reply)
    return support.hooks { ["PreToolUse.lua"] = support.returning(reply or '{ deny = "no" }', "path = " .. globs) }
  end

  it(
    "takes nothing when the list is empty",
    function() assert.silent(project_with("{}", "{ allow = true }"):run(testing.write "a.c")) end
  )

  it("sees a path as the client opens it, without the white space around it", function()
    local function grep(path) return testing.tool("Grep", { pattern = "x", path = path }) end
    for _, space in ipairs { " ", "\n", "\u{A0}" } do
      assert.denies(project_with('".env"'):run(grep(".env" .. space)))
      assert.silent(project_with('"**"', "{ allow = true }"):run(grep(space .. "/etc")))
    end
  end)

  it(
    "copes with a path far longer than any file's",
    function() assert.denies(project_with('"a/**"'):run(testing.write(("a/"):rep(500000) .. "b")), "no") end
  )

  for _, case in ipairs {
    { '"*.c"', "a.c", true },
    { '"*.c"', "src/a.c", false },
    { '"**/*.c"', "a.c", true },
    { '"**/*.c"', "src/.deep/a.c", true },
    { '"**/*.c"', "/elsewhere/a.c", false },
    { '"./src/*.{c,h}"', "src/a.h", true },
    { '"src/"', "src/a/b", true },
    { '"src/[a-c]?.c"', "src/d1.c", false },
    { '".env"', "src/../.env", true },
    { '{ "!src/vendor/**", "src/**" }', "src/vendor/a", false },
    { '{ "!docs/**" }', "src/a", true },
    { '"/etc/**"', "/etc/hosts", true },
    { '"~/.ssh/*"', "~/.ssh/id", true },
  } do
    local globs, file, expected = table.unpack(case)
    it(
      ("%s on %s is %s"):format(globs, file, expected),
      function() assert.equal(expected and "deny" or nil, project_with(globs):run(testing.write(file)).decision) end
    )
  end

  it("sees a notebook, a search folder, and nothing in a command", function()
    local project = project_with '"secret/**"'
    assert.denies(project:run(testing.tool("NotebookEdit", { notebook_path = project:path "secret/a.ipynb" })))
    assert.denies(project:run(testing.tool("Grep", { pattern = "x", path = "secret" })))
    assert.silent(project:run(testing.bash "cat secret/a"))
  end)

  it("sees through links, even dangling ones, and a linked project", function()
    local project = project_with '".env"'
    project:shell "ln -s .env innocent && ln -s project ../linked"
    assert.denies(project:run(testing.write "innocent"))
    project.env.CLAUDE_PROJECT_DIR = project.root:gsub("project$", "linked")
    assert.denies(project:run(testing.write ".env"))
  end)

  it("cannot approve a link that leads out of it", function()
    local project = project_with('"docs/**"', "{ allow = true }")
    project:shell "mkdir docs && ln -s /etc/hosts docs/link"
    assert.allows(project:run(testing.write "docs/a.md"))
    assert.silent(project:run(testing.write "docs/link"))
  end)

  it("is relative to the worktree that holds the file", function()
    local project = project_with('"src/*.c"'):repository()
    project:git "worktree add -q .claude/worktrees/one && git worktree add -q ../two && git init -q other"
    assert.denies(project:run(testing.write ".claude/worktrees/one/src/a.c"))
    assert.denies(project:run(testing.write "../two/src/a.c"))
    assert.silent(project:run(testing.write "other/src/a.c"))
  end)
end)

describe("a handler's table", function()
  for source, cause in pairs {
    ["return {\nmatchers = 1, run = print }"] = ":2: `matchers` is not a key of a handler; did you mean `matcher`?",
    ["return { rn = print }"] = "did you mean `run`?",
    ['return { matcher = "Bash" }'] = "`run` must be given",
    ['return { matcher = { "Bash" }, run = print }'] = "`matcher` must be a string, not a list",
    ["return { limits = { second = 1 }, run = print }"] = "did you mean `seconds`?",
    ["return { path = print, run = print }"] = "`path` cannot be written as JSON",
    ['return { path = "", run = print }'] = "a glob in `path` is empty",
    ["local function run() end"] = "returns nothing; end the file with",
  } do
    it(
      "is refused with: " .. cause,
      function() assert.asks(support.hooks({ ["PreToolUse.lua"] = source }):run(testing.bash "ls"), cause) end
    )
  end
end)
