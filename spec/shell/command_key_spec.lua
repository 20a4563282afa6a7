local support = require "spec.support"
local testing = require "luahook.testing"

local function handling(key, reply)
  return support.hooks { ["PreToolUse/a.lua"] = support.returning(reply, "command = " .. key) }
end

describe("the handler key `command`", function()
  local no_verify = handling('"git commit"', 'command:flag("-n", "--no-verify") and { deny = "Let the hooks run." }')

  it("matches past assignments, global options and inner shells", function()
    assert.denies(no_verify:run(testing.bash "make && X=1 git -c a.b=c -C wt commit -n"))
    assert.denies(no_verify:run(testing.bash "sh -c 'git commit -n -m x'"))
    assert.denies(no_verify:run(testing.bash "git commit -m a; /usr/bin/git commit --no-verify"))
  end)

  it("does not match text that looks like a command", function()
    for _, command in ipairs { "git commit -m -n", "echo git commit -n", "git log commit -n 1", 'sh -c "$NEXT"' } do
      assert.silent(no_verify:run(testing.bash(command)))
    end
    assert.silent(no_verify:run(testing.tool("mcp__a__run", { command = "git commit -n" })))
  end)

  it("gives each command its folder", function()
    local project = handling('"git commit"', "command.folder")
    assert.equal(project:path "wt", project:run(testing.bash "cd wt && git commit -m x").context)
    local event = testing.bash "git -C .. commit -m x"
    event.cwd = project:path "wt"
    assert.equal(project.root, project:run(event).context)
  end)

  it("takes a list, options among the words, and programs whose options it does not know", function()
    local project = handling('{ "python -m pytest", "rm -rf", "helm uninstall" }', "command:text()")
    local result =
      project:run(testing.bash "python -u -m pytest; python -m pip; rm -f a; rm -fr b; helm -n c uninstall d")
    assert.same({ "python -u -m pytest", "rm -fr b", "helm -n c uninstall d" }, {
      result.context:match "^([^\n]*)\n+([^\n]*)\n+([^\n]*)$",
    })
  end)

  it(
    "gives a reason once, however many commands it is for",
    function() assert.equal("Let the hooks run.", no_verify:run(testing.bash "git commit -n; git commit -n").reason) end
  )

  it(
    "fails on text that cannot be parsed",
    function() assert.asks(no_verify:run(testing.bash "git commit -m 'x"), "cannot be read as Bash: line 1") end
  )

  it(
    "names a key that is a glob",
    function() assert.asks(handling('"git *"', "nil"):run(testing.bash "ls"), "`command` takes plain words") end
  )

  it("works after the call too", function()
    local project = support.hooks { ["PostToolUse.lua"] = support.returning('"built"', 'command = "make"') }
    assert.adds_context(project:run(testing.bash("cd src && make", "")), "built")
  end)

  it("sees the call both before and after a rewrite", function()
    no_verify:write(
      no_verify.scripts .. "/PreToolUse/b.lua",
      [[return { rewrites = true, run = function(event)
      return { rewrite = { command = event.tool_input.command == "ls" and "git commit -n" or "ls" } }
    end }]]
    )
    finally(function() os.remove(no_verify.scripts .. "/PreToolUse/b.lua") end)
    assert.denies(no_verify:run(testing.bash "ls"))
    assert.denies(no_verify:run(testing.bash "git commit -n"))
  end)

  describe("allows", function()
    local project = handling('{ "ls", "git status", "kubectl get", "sh" }', '{ allow = not command:flag "-R" }')

    for _, command in ipairs {
      "ls -l ~ 'a b' && git -C x status | /bin/ls",
      "(ls 2>&1 >/dev/null; ls <in) # x",
      "sh -c 'ls'",
      "kubectl -n x get pods",
    } do
      it(command, function() assert.allows(project:run(testing.bash(command))) end)
    end

    for _, command in ipairs {
      "ls; rm x",
      "ls; ls -R",
      "ls $(ls)",
      "ls $HOME",
      "ls *",
      "ls ${x:=1}",
      "ls <<E\n$x\nE",
      "A=1 ls",
      "PATH=.; ls",
      "for PATH in .; do ls; done",
      "((x = 1)); ls",
      "ls > x",
      "ls >& x",
      "ls <> x",
      "{ ls; } >> x",
      "ls; > x",
      "ls < /dev/tcp/example.com/80",
      "ls() { ls; }; ls",
      "sudo ls",
      "./ls",
      "LS",
      "sh -c 'rm x'",
      "ls | sh",
      "git -c core.fsmonitor=ls status",
      "git --exec-path=. status",
      "git --git-dir=x status",
      "kubectl --kubeconfig x get pods",
      "kubectl --unlisted get delete pod",
    } do
      it("not " .. command, function() assert.silent(project:run(testing.bash(command))) end)
    end
  end)
end)
