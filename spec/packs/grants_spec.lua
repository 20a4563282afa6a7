local packs = require "spec.support.packs"
local support = require "spec.support"
local testing = require "luahook.testing"

local function refuses(project, call, grant)
  local values, result = packs.evaluate(project, "return " .. call)
  assert.is_nil(values[1])
  assert.contains(values[2], "the pack acme")
  assert.contains(values[2], grant)
  return result
end

describe("a pack with no grants", function()
  it("has pure helpers, its own files and its own state", function()
    local project = packs.with { ["data.txt"] = "own\255" }
    local body =
      [[return #hook.fs.read(hook.scripts .. "/data.txt"), hook.re "b+":match "abbc", hook.shell.parse "ls"[1].program,
      hook.state.project.update("list", function(list) return list or hook.json.array() end),
      hook.json.encode(hook.state.project.get "list"), hook.state.project.get "users", os.date("!%Y", 0)]]
    support.evaluate(project, 'hook.state.project.set("users", 1)')
    local values, result = packs.evaluate(project, body)
    assert.same({ 4, "bb", "ls", {}, "[]", nil, "1970" }, values)
    assert.is_nil(result.message)
  end)

  for call, grant in pairs {
    ['hook.fs.read "README.md"'] = "`read`",
    ['hook.fs.tail "README.md"'] = "`read`",
    ['hook.fs.read(hook.scripts .. "/../../luahook.json")'] = "`read`",
    ['hook.fs.write(hook.scripts .. "/x", "")'] = "`write`",
    ['hook.fs.append("x", "")'] = "`write`",
    ["hook.git.status()"] = "`git`",
    ["hook.git.root()"] = "`git`",
    ['hook.run { "true" }'] = "`run`",
    ['hook.spawn { "true" }'] = "`run`",
    ['hook.fs.which "sh"'] = "`run`",
    ['hook.setenv("A", "b")'] = "`setenv`",
    ["hook.transcript.messages()"] = "`transcript`",
  } do
    it(
      "is refused " .. call .. ", and the user is told",
      function() assert.tells_user(refuses(packs.granted(), call, grant), grant) end
    )
  end

  it("gives up its state's lock when an update runs out of time", function()
    local body = [[hook.timeout(0.01, hook.state.session.update, "a", function()
        hook.state.session.set("b", 1) while true do end end)
      return hook.state.session.set("c", 2), hook.state.session.get "b" or false]]
    local project = packs.granted()
    assert.same({ true, false }, (packs.evaluate(project, body)))
    assert.same({ 2 }, (packs.evaluate(project, 'return hook.state.session.get "c"')))
  end)

  it("does not inherit the state of a removed pack of the same name", function()
    local project = packs.granted()
    local function visits_from(source)
      project:write(project.scripts .. "/luahook.json", ('{"packs":{"acme":{"source":%q}}}'):format(source))
      return packs.evaluate(project, 'return hook.state.project.update("n", function(n) return (n or 0) + 1 end)')[1]
    end
    assert.same({ 1, 1, 2 }, { visits_from "/first", visits_from "/second", visits_from "/first" })
  end)

  it("cannot call what helpers are built from", function()
    for module, name in pairs { programs = "environment", files = "repository", session = "put_env_line" } do
      local body = ('return pcall(require "luahook.native.%s".%s, ".")'):format(module, name)
      assert.contains(packs.evaluate(packs.granted(), body)[2], "can have no grant")
    end
  end)

  it("gains nothing by sending the broker nonsense", function()
    local body = [[local ask = require "luahook.native.bridge".ask
      for _, bytes in ipairs { "", "s\255\255\255\255", ("{"):rep(1e5), "i1" } do ask(bytes) end
      return hook.state.session.set("still", "served")]]
    assert.same({ true }, (packs.evaluate(packs.granted(), body)))
  end)
end)

describe("the grant `read`", function()
  local function project_with(globs)
    local project = packs.granted { read = globs or { "docs/**", "!docs/private/**" } }
    for _, file in ipairs {
      "docs/a.md",
      "docs/deep/b.md",
      "docs/private/c.md",
      "secret.md",
      "src/d.md",
      "~/home.md",
    } do
      project:write(file, file)
    end
    project:shell "ln -s ../secret.md docs/out.md; ln -s ../src docs/src; ln -s docs/a.md in.md"
    return project
  end

  it("judges the file that a path leads to", function()
    local project = project_with()
    assert.same(
      { "docs/a.md", "docs/a.md" },
      (packs.evaluate(project, 'return hook.fs.read "src/../docs/a.md", hook.fs.read "in.md"'))
    )
    for _, path in ipairs {
      "docs/../secret.md",
      "docs/out.md",
      "docs/src/d.md",
      "docs/src/../secret.md",
      "docs/private/c.md",
      "~/home.md",
      "/proc/self/cwd/secret.md",
    } do
      refuses(project, ("hook.fs.read %q"):format(path), "`read`")
      refuses(project, ("hook.fs.stat %q"):format(path), "`read`")
    end
    assert.contains(packs.evaluate(project, 'return pcall(hook.fs.read, "secret.md\\0/../docs/a.md")')[2], "NUL")
  end)

  it(
    "never covers /proc #proc",
    function() refuses(project_with { "/**" }, 'hook.fs.read "/proc/self/environ"', "`read`") end
  )

  it("shows glob, find_up and path.real nothing else", function()
    local project = project_with()
    local body =
      [[return hook.fs.glob "**/*.md", hook.fs.glob(hook.project .. "/d*/a.md"), hook.fs.glob "*/../docs/a.md",
      hook.fs.find_up "secret.md" or false, hook.path.real "docs/out.md"]]
    local values, result = packs.evaluate(project, body)
    assert.same({ "docs/a.md", "docs/deep/b.md" }, values[1])
    assert.same({ project:path "docs/a.md" }, values[2])
    assert.same(
      { { ".claude/../docs/a.md", "docs/../docs/a.md" }, false, project:path "docs/out.md" },
      { table.unpack(values, 3) }
    )
    assert.is_nil(result.message)
  end)

  it("holds while a link is swapped in and out", function()
    local project = packs.granted { read = { "box/**" }, write = { "box/**" } }
    project:write("box/real/file", "public")
    project:write("vault/file", "private")
    project:shell "ln -s ../vault box/link"
    project:write(
      "swap.lua",
      [[while not io.open "done" do
      os.rename("box/real", "box/x") os.rename("box/x", "box/real")
      os.rename("box/link", "box/x") os.rename("box/x", "box/link")
    end]]
    )
    project:shell "timeout 60 lua5.4 swap.lua >/dev/null 2>&1 &"
    local body = [[local leaks = 0
      for _ = 1, 6000 do
        if hook.fs.read "box/x/file" == "private" then leaks = leaks + 1 end
        if hook.remaining() < 2 then break end
      end
      for _ = 1, 500 do hook.fs.append("box/x/added", "x") hook.fs.write("box/x/written", "x") end
      return leaks]]
    local values = packs.evaluate(project, body)
    project:write("done", "")
    assert.same({ { 0 }, { "file" } }, { values, support.list(project:path "vault") })
  end)

  it("is not needed for the pack's own code, which no link may lead out of", function()
    local project = packs.granted()
    project:write("secret.lua", 'return "private"')
    project:shell [[cd .claude/luahook; mkdir -p packs/acme/lib; cd packs/acme
      ln -s ../../../../../secret.lua lib/out.lua; ln -s ../../../../secret.lua Stop.lua]]
    local values =
      packs.evaluate(project, 'return select(2, pcall(require, "out")), (pcall(require, "../../../../../secret"))')
    assert.contains(values[1], "leads out of the pack")
    assert.is_false(values[2])
    assert.tells_user(project:run(testing.stop()), "leads out of the pack")
  end)
end)

describe("the grant `write`", function()
  it("makes folders and files where it reaches", function()
    local project = packs.granted { write = { ".notes/**" } }
    assert.same(
      { true, true },
      (packs.evaluate(project, 'return hook.fs.write(".notes/a/b", "1"), hook.fs.append(".notes/a/b", "2")'))
    )
    assert.equal("12", project:read ".notes/a/b")
    project:shell "ln -s ../escaped .notes/dangling"
    refuses(project, 'hook.fs.write(".notes/dangling", "")', "`write`")
    refuses(project, 'hook.fs.read ".notes/a/b"', "`read`")
  end)

  it("never reaches what would run code or give instructions", function()
    local project = packs.granted({ write = { "/**" } }):repository()
    project:write("tools/luahook.json", "{}")
    project:shell "ln -s notes.md CLAUDE.md; ln -s .git/hooks innocent"
    for _, path in ipairs {
      ".git/hooks/pre-commit",
      "sub/.GIT/config",
      "innocent/pre-commit",
      ".claude/settings.json",
      ".mcp.json",
      "src/claude.md",
      "notes.md",
      "tools/Stop.lua",
      "~/.claude/settings.json",
      "~/.local/state/luahook/log.jsonl",
      "../bin/git",
    } do
      refuses(project, ("hook.fs.write(%q, '')"):format(path), "can have no grant")
    end
    assert.same({ true }, (packs.evaluate(project, 'return hook.fs.write("src/main.c", "")')))
  end)

  it("works in a worktree below .claude/", function()
    local project = packs.granted({ write = { "out/**" } }):repository()
    project:git "worktree add -q .claude/worktrees/one"
    local event = testing.event("UserPromptSubmit", { cwd = project:path ".claude/worktrees/one" })
    assert.same({ true }, (packs.evaluate(project, 'return hook.fs.write("out/a", "x")', event)))
    assert.equal("x", project:read ".claude/worktrees/one/out/a")
  end)
end)

describe("the grant `run`", function()
  local function project_with_tool()
    local project = packs.granted { run = { "tool" }, env = { "TEAM", "PATH", "LD_PRELOAD" } }
    project:program("tool", 'echo "$1 $TEAM ${API_KEY:-no key} ${PWD##*/}"; cat')
    project.env.TEAM, project.env.API_KEY = "red", "private"
    project:write("src/tool", "")
    return project
  end

  it("starts the named program, with only the granted variables", function()
    local body = [[return hook.run({ "tool", 1 }, { stdin = "in", cwd = "src" }).stdout,
      hook.run({ "tool" }, { env = { TEAM = "blue" } }).stdout,
      os.getenv "TEAM", os.getenv "API_KEY" or false]]
    assert.same(
      { "1 red no key src\nin", " blue no key project\n", "red", false },
      (packs.evaluate(project_with_tool(), body))
    )
  end)

  for call, grant in pairs {
    ['hook.run { "./tool" }'] = "`run`",
    ['hook.run { "sh", "tool" }'] = "`run`",
    ['hook.run({ "tool" }, { env = { PATH = hook.scripts } })'] = "`env`",
    ['hook.run({ "tool" }, { env = { LD_PRELOAD = "x" } })'] = "`env`",
    ['hook.run({ "tool" }, { env = { BASH_ENV = "x" } })'] = "`env`",
    ['hook.run({ "tool" }, { cwd = "/" })'] = "`run`",
    ['hook.run({ "tool" }, { cwd = hook.scripts })'] = "`run`",
  } do
    it("does not cover " .. call, function() refuses(project_with_tool(), call, grant) end)
  end

  it("leaves no program behind when the pack runs out of time", function()
    local files = { ["Stop.lua"] = support.handler 'hook.run { "sh", "-c", "sleep 600 & sleep 600" }' }
    local project = packs.with(files, { grants = { run = { "sh" } }, limits = { seconds = 0.3 } })
    assert.tells_user(project:run(testing.stop()), "timed out")
    assert.same({}, support.processes(project))
  end)
end)

describe("the grant `git`", function()
  it("shows the project's repository and no other, nor a file outside it", function()
    local project = packs.granted({ git = true }):repository()
    project:git "init -q ../other"
    project:write("--", "")
    local secret = project:write("~/secret", "private")
    assert.same(
      { "main", "First commit" },
      (packs.evaluate(project, "return hook.git.status().branch, hook.git.log()[1].subject"))
    )
    refuses(project, 'hook.git.log "../other"', "`git`")
    for _, options in ipairs {
      "{ ref = %q }",
      '{ paths = { %q, "/dev/null" } }',
      '{ ref = "--output=" .. %q }',
      '{ ref = "--no-index", paths = { %q } }',
    } do
      local _, result = packs.evaluate(project, ("return pcall(hook.git.diff, %s)"):format(options:format(secret)))
      assert.is_not.contains(result.stdout, "private")
    end
    assert.equal("private", project:read(secret))
  end)
end)

describe("the grants `transcript` and `setenv`", function()
  it("open those two files", function()
    local project = packs.granted { transcript = true, setenv = true }
    project:write("../transcript.jsonl", '{"type":"user","message":{"role":"user","content":"hi"}}\n')
    project.env.CLAUDE_ENV_FILE = project:path "env.sh"
    assert.same(
      { "hi", true },
      (packs.evaluate(project, 'return hook.transcript.messages()[1].text, hook.setenv("A", "b")'))
    )
    assert.contains(project:read "env.sh", "export A=")
  end)
end)
