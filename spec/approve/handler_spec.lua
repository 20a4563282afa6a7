local cli = require "spec.cli.support"
local support = require "spec.support"
local testing = require "luahook.testing"

local function approving(options, files)
  local source = ('return require("luahook.approve").handler { %s }'):format(options)
  local scripts = { ["PreToolUse/approve.lua"] = source, ["PermissionRequest.lua"] = source }
  return support.hooks(scripts, files or { ["a.txt"] = "a\n" })
end

local function add_starter(project, name)
  project:write(project.scripts .. "/PreToolUse/" .. name, support.read("scripts/PreToolUse/" .. name))
end

local function tool(name, input, event)
  return testing.event(event or "PreToolUse", { tool_name = name, tool_input = input })
end

local function run(project, command) return project:run(testing.bash(command)) end

describe("the approval handler", function()
  it("approves the tools that read, and no tool that only has no effects", function()
    local project = approving 'level = "read"'
    assert.allows(run(project, "echo hello"))
    assert.allows(project:run(tool("Read", { file_path = "a.txt" })))
    assert.allows(project:run(tool("Grep", { pattern = "a" })))
    assert.silent(project:run(tool("Read", { file_path = "~/a.txt" })))
    assert.silent(project:run(tool("Bash", { command = "ls", dangerouslyDisableSandbox = true })))
    assert.silent(project:run(tool("Bash", {})))
    for _, name in ipairs { "ExitPlanMode", "AskUserQuestion", "mcp__notes__read" } do
      assert.silent(project:run(tool(name, {})))
    end
  end)

  it("approves a write only where undo is on", function()
    local project = approving 'level = "develop"'
    assert.silent(project:run(tool("Write", { file_path = "a.txt", content = "b" })))
    add_starter(project, "undo.lua")
    assert.allows(project:run(tool("Write", { file_path = "a.txt", content = "b" })))
  end)

  it("yields to the guard", function()
    local project = approving 'level = "read", commands = { "git push -f" }'
    assert.allows(run(project, "git push -f"))
    add_starter(project, "guard.lua")
    assert.asks(run(project, "git push -f"))
  end)

  it("combines with another handler, but does not vouch for what that one lets change", function()
    local project = approving 'level = "read"'
    project:write(
      project.scripts .. "/PreToolUse/own.lua",
      support.returning("{ allow = true }", 'command = { "ln", "make" }')
    )
    assert.allows(run(project, "make | grep -f a.txt"))
    assert.silent(run(project, "make; cat ~/a.txt"))
    assert.silent(run(project, "ln -s /etc here; cat here/passwd"))
  end)

  it("leaves a program that PATH finds in the project", function()
    local project = approving('level = "read"', { ["bin/head"] = "" })
    local path = project.env.PATH
    for _, entry in ipairs { project:path "bin", "bin" } do
      project.env.PATH = entry .. ":" .. path
      assert.silent(run(project, "ls | head"))
      assert.allows(run(project, "ls | tail"))
    end
    project.env.PATH = path .. ":"
    assert.silent(run(project, "cd bin && ls | head"))
  end)

  it("approves no read where the project holds the home folder", function()
    local project = approving 'level = "read"'
    project.env.HOME = project.root
    assert.silent(run(project, "cat a.txt"))
  end)

  it("says in `try` which word kept a call from being approved, and keeps it out of the log", function()
    local project = approving 'level = "read"'
    assert.contains(cli.ok(project, "try --bash 'ls | head --frobnicate'"), "not approved: `--frobnicate` is an option")
    run(project, "head --frobnicate")
    assert.not_contains(project:read "~/.local/state/luahook/log.jsonl", "frobnicate")
  end)

  for options, problem in pairs {
    ['level = "all"'] = 'must be "read" or "develop", not "all"',
    ['level = "read", command = {}'] = "`command` is not an option",
    ['level = "read", commands = { "*" }'] = "`commands` must be a list",
  } do
    it("fails on " .. options, function() assert.asks(run(approving(options), "ls"), problem) end)
  end

  describe("on PermissionRequest", function()
    local function request(project, client, input)
      return project:run(tool("Bash", input, "PermissionRequest"), { flags = "--client " .. client })
    end

    it(
      "is silent for Claude Code, whose ask rules arrive there",
      function() assert.silent(request(approving 'level = "read"', "claude", { command = "ls" })) end
    )

    it("approves reads for Codex, unless a rule of the user's may be asking", function()
      local project = approving 'level = "develop"'
      assert.allows(request(project, "codex", { command = "cat a.txt" }))
      assert.silent(request(project, "codex", { command = "go test" }))
      assert.silent(request(project, "codex", { command = "ls", description = "network-access example.invalid" }))
      project:write("~/.codex/rules/default.rules", 'prefix_rule(pattern = ["cat"], decision = "prompt")')
      assert.silent(request(project, "codex", { command = "ls | cat a.txt" }))
      assert.allows(request(project, "codex", { command = "ls" }))
    end)
  end)

  describe("with git", function()
    local function after(set_up)
      local project = approving('level = "read"'):repository()
      local output = project:shell(set_up)
      assert(output.status == 0, output.stderr)
      return project
    end

    it("accepts the usual settings", function()
      local project = after [[git remote add origin git@example.invalid:a/b && git config core.hooksPath .husky &&
        git config branch.main.remote origin && git worktree add -q tree && git init -q inner]]
      assert.allows(run(project, "git status; git remote -v; git -C tree log; git -C inner log"))
    end)

    for _, set_up in ipairs {
      "git config core.fsmonitor ./x",
      "git config core.pager ./x",
      "git config diff.external ./x",
      "git config diff.any.textconv ./x",
      "git config filter.any.clean ./x",
      "git config gpg.program ./x",
      "git config include.path ../x",
      "git config core.worktree /",
      "git config remote.origin.promisor true",
      "echo '[core] fsmonitor = ./x' >>.git/config",
      "printf '[core]\\nfsmonitor = ./x' >.git/config.worktree",
      "mkdir -p .git/hooks && touch .git/hooks/post-index-change",
      "git init -q inner && git -C inner config core.fsmonitor ./x && git config -f .gitmodules submodule.a.path inner",
    } do
      it("leaves it after " .. set_up, function()
        local project = after(set_up)
        for _, command in ipairs { "git status", "git ls-files", "gh pr status" } do
          assert.silent(run(project, command))
        end
        assert.allows(run(project, "ls"))
      end)
    end

    it("leaves a bare repository in the project, and one that is kept outside it", function()
      local project = after "git init -q --bare bare && git init -q --separate-git-dir ~/kept inner"
      assert.silent(run(project, "git -C bare/refs log"))
      assert.silent(run(project, "cd inner && git log"))
      assert.allows(run(project, "git log"))
    end)

    it("leaves a configuration that holds a token, and a search of a tracked secret", function()
      local project = after "git remote add origin https://me:made-up@example.invalid/a && touch .env && git add .env"
      for _, command in ipairs { "git remote -v", "cat .git/config", "grep -r url .git", "git grep TOKEN" } do
        assert.silent(run(project, command))
      end
    end)
  end)
end)
