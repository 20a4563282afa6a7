local cli = require "spec.cli.support"
local json = require "dkjson"
local support = require "spec.support"
local testing = require "luahook.testing"

local CONFIG, INSTALLED = ".claude/luahook/luahook.json", ".claude/luahook/packs/demo/"
local project

-- Writes the pack ~/demo. `members` is JSON text to add to its manifest.
local function pack(members, files)
  project:write("~/demo/pack.json", ('{"name": "demo"%s}'):format(members and ", " .. members or ""))
  for path, content in pairs(files or { ["UserPromptSubmit.lua"] = support.returning '"one"' }) do
    project:write("~/demo/" .. path, content)
  end
end

local function git(arguments)
  return project:git("-C ~/demo -c user.name=Test -c user.email=test@example.invalid " .. arguments):match "[^\n]*"
end

local function commit()
  git "init -q -b main"
  git "add -A"
  git "commit -qm Change"
  return git "rev-parse HEAD"
end

local function record() return json.decode(project:read(CONFIG)).packs.demo end
local function context() return project:run(testing.prompt "hello").context end
local function add(flags) return cli.ok(project, "add ~/demo --yes " .. (flags or "")) end

-- Checks that the command fails with this cause, and leaves every file as it was.
local function refused(arguments, cause)
  local before, output = cli.snapshot(project), cli.run(project, arguments)
  assert.contains(output.stderr, cause)
  assert.equal(1, output.status)
  assert.equal(before, cli.snapshot(project))
  return output
end

local function in_terminal(arguments, typed)
  return project:shell(("TERM=xterm script -qec %s /dev/null"):format(testing.quote('"$LUAHOOK" ' .. arguments)), typed)
end

describe("packs:", function()
  before_each(function() project = cli.project() end)

  describe("add", function()
    it("shows the needs, records them, and registers the events", function()
      local needs = '{"read": ["docs/**", "~/notes"], "run": ["ruff"], "git": true, "reply": ["allow", "rewrite"]}'
      local files = { ["session_end/a.lua"] = cli.QUIET, ["async/Stop.lua"] = cli.QUIET, ["Setup/a_spec.lua"] = "" }
      pack('"version": "1.0", "needs": ' .. needs, files)
      local shown = add()
      assert.contains(shown, "read the files docs/**\n  - read the files ~/notes (OUTSIDE THE PROJECT)")
      assert.contains(shown, "ruff (FULL TRUST")
      assert.contains(shown, "contents of tracked files")
      assert.same({ source = project:path "~/demo", version = "1.0", grants = json.decode(needs) }, record())
      local function count(event) return #cli.entries(project, event) end
      assert.same({ 1, 2, 0 }, { count "SessionEnd", count "Stop", count "Setup" })
      assert.contains(cli.ok(project, "check --strict"), "all is well")
      assert.contains(cli.ok(project, "init"), "already registered")
    end)

    it("makes and registers a directory where there is none, for the project or the user", function()
      project = support.hooks()
      project:shell "rm -r .claude"
      pack()
      add()
      assert.equal("[pack demo] one", context())
      assert.equal(1, #cli.entries(project, "UserPromptSubmit"))
      add "--user"
      assert.equal(1, #cli.entries(project, "UserPromptSubmit", "~/.claude/settings.json"))
    end)

    it("grants nothing without a terminal, whatever stdin says", function()
      pack '"needs": {"git": true}'
      refused("add ~/demo", "--yes")
      assert.equal(1, cli.run(project, "add ~/demo", "y\n").status)
    end)

    it("takes only a yes in a terminal #linux", function()
      pack()
      assert.equal(1, in_terminal("add ~/demo", "\n").status)
      assert.is_nil(context())
      assert.equal(0, in_terminal("add ~/demo", "Y\n").status)
      assert.truthy(context())
    end)

    it("stops a fetch that grows too large", function()
      pack()
      commit()
      local real = project:shell("command -v git").stdout:match "[^\n]+"
      local growing = "dd if=/dev/zero of=objects/pack/tmp_pack bs=1048576 seek=255 count=2 || exit"
      project:program("git", ('case "$*" in *" fetch "*) %s;; esac; exec %s "$@"'):format(growing, real))
      refused("add ~/demo --ref main --yes", "stopped at 256 MB")
    end)

    it("says what it is fetching, on a terminal only #linux", function()
      pack()
      commit()
      assert.contains(in_terminal("add ~/demo --ref main --yes").stdout, "Fetching /")
      assert.equal("", cli.run(project, "update").stderr)
    end)

    it("runs none of a pack's code, nor do update, list and remove", function()
      local source = 'require("luahook").fs.write("ran", "") return function() end'
      pack('"needs": {"write": ["ran"]}', { ["PreToolUse.lua"] = source })
      add()
      project:write("~/demo/Stop.lua", source)
      cli.ok(project, "update")
      cli.ok(project, "list")
      project:write("~/other/pack.json", '{"name": "other"}')
      cli.ok(project, "add ~/other -y")
      cli.ok(project, "remove other")
      assert.is_nil(project:read "ran")
      project:run(testing.bash "ls")
      assert.equal("", project:read "ran")
    end)

    it("records only the limits that are raised, and the timeout covers them", function()
      pack '"limits": {"seconds": 100, "memory": 8, "max_blocks": 9}'
      assert.contains(add(), "take up to 100 seconds")
      assert.same({ seconds = 100, max_blocks = 9 }, record().limits)
      assert.equal(102, cli.entries(project, "UserPromptSubmit")[1].timeout)
    end)

    it("keeps the layout of luahook.json, which remove restores", function()
      local text = '\239\187\191{\r\n\t"options": {"a": 1.50}\r\n}\r\n'
      project:write(CONFIG, text)
      local settings = project:read(cli.LOCAL)
      pack(nil, { ["SessionEnd.lua"] = cli.QUIET })
      add()
      assert.contains(project:read(CONFIG), '1.50},\r\n\t"packs": {\r\n\t\t"demo"')
      cli.ok(project, "remove demo")
      assert.same({ text, settings }, { project:read(CONFIG), project:read(cli.LOCAL) })
      assert.equal("", project:shell("ls -A .claude/luahook/packs").stdout)
    end)

    it("spells out control and invisible characters", function()
      pack [["version": "\u001b[2J", "description": "a\nb\u202e\u009b", "needs": {"read": ["\r\u200b"]}]]
      local shown = add() .. cli.ok(project, "list")
      assert.contains(shown, [[demo \x1b[2J]])
      assert.contains(shown, [["a b\u202e\u009b"]])
      assert.is_nil(shown:find "[\27\r\128-\255]")
    end)

    it("leaves out dot files, and a pack's own settings and packs", function()
      pack(nil, { [".env"] = "", ["lib/.claude/a"] = "", ["luahook.json"] = "{}", ["packs/x/Stop.lua"] = "" })
      add()
      assert.equal(
        "./.luahook-files.json\n./pack.json\n",
        project:shell("cd " .. INSTALLED .. " && find . -type f | sort").stdout
      )
    end)

    for manifest, cause in pairs {
      ['{"name": "../up"}'] = "is not a plain word",
      ['{"name": "a\\u0000b"}'] = "is not a plain word",
      ['{"name": ""}'] = "is not a plain word",
      ["{}"] = "name",
      ['{"name": "demo",}'] = "line 1",
      ['{"name": "demo", "need": {}}'] = "did you mean `needs`",
      ['{"name": "demo", "needs": {"read": "a"}}'] = "list",
      ['{"name": "demo", "needs": {"read": [""]}}'] = "is empty",
      ['{"name": "demo", "needs": {"write": ["../a"]}}'] = "`..` matches nothing",
      ['{"name": "demo", "needs": {"read": ["{a,b"]}}'] = "not closed",
      ['{"name": "demo", "needs": {"env": ["A=b"]}}'] = "not a variable's name",
      ['{"name": "demo", "needs": {"reply": ["alow"]}}'] = "did you mean `allow`",
      ['{"name": "demo", "needs": {"reply": ["updatedInput"]}}'] = "is called `rewrite`",
      ['{"name": "demo", "needs": {"reply": ["extra"]}}'] = "never granted",
      ['{"name": "demo", "limits": {"seconds": 0}}'] = "seconds",
    } do
      it("refuses the manifest " .. manifest, function()
        project:write("~/demo/pack.json", manifest)
        refused("add ~/demo -y", cause)
      end)
    end

    it("takes a manifest with a BOM and CRLF, and refuses a null", function()
      pack()
      project:write("~/demo/pack.json", '\239\187\191{"name": "demo",\r\n"needs": {"read": [], "git": false}}\r\n')
      assert.contains(add(), "needs nothing more")
      assert.truthy(context())
      pack '"version": null'
      refused("update", "version")
    end)

    for making, cause in pairs {
      ["ln -s ../secret notes"] = "notes is a link that leads out",
      ["ln -s ~ home"] = "home is a link that leads out",
      ["ln -s loop loop"] = "loop is a link",
      ["truncate -s 17M big"] = "the limit is 16 MB",
      ["seq 5001 | xargs touch"] = "the limit is 5000 files",
      ["d=$(printf 'a/%.0s' $(seq 40)); mkdir -p $d; touch $d/b"] = "too deep",
      ["rm pack.json"] = "there is no pack.json",
    } do
      it("refuses, as a folder and as a repository, a pack after: " .. making, function()
        pack()
        project:write("~/secret", "private")
        project:shell("cd ~/demo && " .. making)
        commit()
        refused("add ~/demo -y", cause)
        refused("add file://$HOME/demo -y", cause)
      end)
    end

    it("refuses a FIFO", function()
      pack()
      project:shell "mkfifo ~/demo/pipe"
      refused("add ~/demo -y", "pipe is a FIFO")
    end)

    it("copies the file that a link inside the pack leads to", function()
      pack(nil, { ["lib/a.lua"] = support.returning '"linked"' })
      project:shell "cd ~/demo && mkdir UserPromptSubmit && ln -s ../lib/a.lua UserPromptSubmit/b.lua"
      commit()
      for _, source in ipairs { "~/demo", "file://$HOME/demo" } do
        cli.ok(project, "add -y " .. source)
        assert.equal("[pack demo] linked", context())
        assert.equal("", project:shell("find .claude -type l").stdout)
        cli.ok(project, "remove demo")
      end
    end)

    it("replaces neither a pack from elsewhere nor a folder that it did not write", function()
      pack()
      project:write(INSTALLED .. "mine.lua", "")
      refused("add ~/demo -y", "already there")
      cli.ok(project, "remove demo")
      add()
      project:shell "cp -r ~/demo ~/other"
      refused("add ~/other -y", "already a pack `demo`")
    end)

    it("changes nothing while luahook.json or the settings are broken", function()
      pack()
      project:write(CONFIG, "{")
      refused("add ~/demo -y", "luahook.json")
      project:write(CONFIG, "{}")
      project:write(cli.LOCAL, "{")
      refused("add ~/demo -y", "settings.local.json")
    end)

    it("loses no record when several run at once", function()
      for index = 1, 6 do
        project:write(("~/p%d/pack.json"):format(index), ('{"name": "p%d"}'):format(index))
      end
      project:shell 'rm -r .claude/luahook; for p in ~/p?; do "$LUAHOOK" add -y $p & done; wait'
      local packs = cli.json(project, "list").packs
      assert.equal(6, #packs)
      for _, found in ipairs(packs) do
        assert.truthy(found.source)
      end
    end)

    it("registers WorktreeCreate only with the grant to answer it", function()
      pack(nil, { ["worktree-create.lua"] = cli.QUIET })
      refused("add ~/demo -y", "worktreePath")
      pack('"needs": {"reply": ["worktreePath"]}', {})
      add()
      assert.equal(1, #cli.entries(project, "WorktreeCreate"))
      project:write(CONFIG, "{}")
      cli.ok(project, "init")
      assert.equal(0, #cli.entries(project, "WorktreeCreate"))
    end)
  end)

  describe("add from git", function()
    it("takes a branch, a tag or a commit, and a subfolder", function()
      pack()
      project:shell "cd ~/demo && mkdir 'a b' && mv *.* 'a b'"
      local first = commit()
      git "tag -am One v1"
      git "branch old"
      project:write("~/demo/a b/UserPromptSubmit.lua", support.returning '"two"')
      commit()
      for _, ref in ipairs { "v1", "old", first, first:sub(1, 8) } do
        cli.ok(project, "add file://$HOME/demo -y --folder './a b/' --ref " .. ref)
        assert.same({ first, ref, "a b" }, { record().commit, record().ref, record().folder })
        assert.equal("[pack demo] one", context())
      end
      refused("update demo --ref gone", "gone")
      cli.ok(project, "update demo --ref main")
      assert.equal("[pack demo] two", context())
      refused("add file://$HOME/demo -y --folder nowhere", "has no folder nowhere")
    end)

    it("runs no hook or filter, and leaves the user's repository alone", function()
      pack(nil, { [".gitattributes"] = "* filter=x eol=crlf\n", ["notes"] = "a\n" })
      commit()
      project:repository()
      project:program("mark", "touch ~/marked; cat")
      project:shell "mkdir ~/h; for h in post-checkout reference-transaction; do cp $(command -v mark) ~/h/$h; done"
      project:git "config --global core.hooksPath ~/h && git config --global filter.x.smudge mark"
      project.env.GIT_OBJECT_DIRECTORY, project.env.GIT_DIR = project:path ".git/objects", project:path ".git"
      local before = project:shell("find .git").stdout
      cli.ok(project, "add file://$HOME/demo -y")
      assert.is_nil(project:read "~/marked")
      assert.same({ "a\n", before }, { project:read(INSTALLED .. "notes"), project:shell("find .git").stdout })
    end)

    it("refuses a submodule", function()
      pack()
      git(("update-index --add --cacheinfo 160000,%s,lib"):format(commit()))
      git "commit -qm Submodule"
      refused("add file://$HOME/demo -y", "lib is a submodule")
    end)

    it("refuses what git could take for an option or a program", function()
      pack()
      commit()
      refused("add -y -- --upload-pack=true", "looks like an option")
      refused("add -y ext::true", "`ext::` transport is not allowed")
      refused("add -y ~/demo --ref=--upload-pack=true", "not a branch")
      refused("add -y ~/demo --folder ../demo", "below the source")
      project:write("~/.gitconfig", '[protocol]\nallow = always\n[url "ext::true "]\ninsteadOf = file:///alias\n')
      refused("add -y file:///alias", "transport 'ext' not allowed")
    end)

    it("neither records nor shows credentials", function()
      pack()
      commit()
      local url = "file://me:hunter2@localhost" .. project:path "~/demo"
      local shown = cli.ok(project, "add -y " .. url)
      assert.equal("file://localhost" .. project:path "~/demo", record().source)
      assert.is_nil((shown .. cli.run(project, "add -y " .. url .. "-gone").stderr):find "hunter2")
    end)
  end)

  describe("update", function()
    before_each(function()
      pack '"version": "1", "limits": {"seconds": 20}, "needs": {"read": ["a/**", "!a/b"], "git": true}'
      add()
    end)

    it("changes no file where there is nothing new", function()
      local before = cli.snapshot(project)
      assert.equal("demo 1 is up to date\n", cli.ok(project, "update"))
      assert.equal(before, cli.snapshot(project))
    end)

    it("shows what changed, does not ask for less, and keeps the user's limits and options", function()
      local config = json.decode(project:read(CONFIG))
      config.packs.demo.limits, config.packs.demo.options = { seconds = 2 }, { mine = true }
      project:write(CONFIG, json.encode(config))
      project:shell "rm ~/demo/UserPromptSubmit.lua"
      pack('"version": "2", "limits": {"seconds": 30}', { ["SessionEnd.lua"] = cli.QUIET })
      local shown = cli.ok(project, "update demo")
      assert.contains(shown, "added SessionEnd.lua\n  - removed UserPromptSubmit.lua\n  - changed pack.json")
      assert.contains(shown, "It may no longer:\n  - read the files a/**")
      local now = record()
      assert.same({ "2", {}, { seconds = 2 }, { mine = true } }, { now.version, now.grants, now.limits, now.options })
      assert.equal(1, #cli.entries(project, "SessionEnd"))
      assert.is_nil(context())
    end)

    for members, phrase in pairs {
      ['"needs": {"run": ["sh"]}'] = "run the program sh",
      ['"needs": {"read": ["a/**"]}'] = "read the files a/b, which were excluded",
      ['"limits": {"seconds": 21}'] = "take up to 21 seconds",
    } do
      it("asks again for " .. members, function()
        pack(members, { ["UserPromptSubmit.lua"] = support.returning '"two"' })
        assert.contains(refused("update", "nothing was changed").stdout, "It now also needs to:\n  - " .. phrase)
        assert.equal("[pack demo] one", context())
        cli.ok(project, "update --yes")
        assert.equal("[pack demo] two", context())
        assert.contains(cli.ok(project, "update"), "up to date")
      end)
    end

    it("leaves the old pack where the new one is broken, renamed or gone", function()
      project:write("~/demo/pack.json", "{")
      refused("update", "pack.json")
      project:write("~/demo/pack.json", '{"name": "other"}')
      refused("update", "now holds the pack `other`")
      project:shell "rm -r ~/demo"
      refused("update", "neither a folder nor a git URL")
      assert.equal("[pack demo] one", context())
    end)

    it("leaves the old pack when it is killed while writing, and clears up the next time", function()
      pack(nil, { ["UserPromptSubmit.lua"] = support.returning '"two"', big = ("x"):rep(100000) })
      assert.truthy(project:shell('ulimit -f 20; "$LUAHOOK" update').status > 0)
      assert.equal("[pack demo] one", context())
      cli.ok(project, "update")
      assert.equal("demo\n", project:shell("ls -A .claude/luahook/packs").stdout)
    end)

    it("drops the old version's grants where a kill has left them", function()
      project:write(CONFIG, (project:read(CONFIG):gsub('"git": true', '"git": true, "run": ["sh"]')))
      assert.contains(cli.ok(project, "update"), "It may no longer:\n  - run the program sh")
      assert.is_nil(record().grants.run)
    end)

    it("fetches a recorded pack that is missing", function()
      project:shell "rm -r .claude/luahook/packs"
      assert.contains(cli.ok(project, "list"), "missing")
      cli.ok(project, "update")
      assert.equal("[pack demo] one", context())
    end)
  end)

  describe("with local changes,", function()
    local SAVED, HANDLER = ".claude/luahook/packs/.luahook-saved/demo-1/", "UserPromptSubmit.lua"
    local MINE = support.returning '"mine"'

    local function change_both()
      project:write(INSTALLED .. HANDLER, MINE)
      project:write(INSTALLED .. ".notes", "Notes")
      project:write(INSTALLED .. "packs/a", "More")
      pack(nil, { [HANDLER] = support.returning '"two"' })
    end

    local function assert_saved(shown)
      assert.contains(shown, "kept as " .. SAVED:sub(1, -2))
      assert.equal(MINE, project:read(SAVED .. HANDLER))
      assert.same({ "Notes", "More" }, { project:read(SAVED .. ".notes"), project:read(SAVED .. "packs/a") })
      assert.not_equal("[pack demo] mine", context())
    end

    before_each(function()
      pack()
      add()
    end)

    for _, command in ipairs { "update", "remove demo", "add ~/demo" } do
      it(command .. " lists them all, asks, and keeps them", function()
        change_both()
        assert.contains(refused(command, "--yes").stdout, "added:\n  - .notes\n  - " .. HANDLER .. "\n  - packs\n")
        assert_saved(cli.ok(project, command .. " --yes"))
      end)

      it(command .. " keeps them where 0.1.0 installed the pack", function()
        assert(os.remove(project:path(INSTALLED .. ".luahook-files.json")))
        change_both()
        assert_saved(cli.ok(project, command))
      end)

      it(command .. " does not take other line endings for one", function()
        project:shell("sed -i '1s/$/\\r/' " .. INSTALLED .. HANDLER)
        pack(nil, { [HANDLER] = support.returning '"two"' })
        assert.not_contains(cli.ok(project, command), "kept")
      end)
    end

    it("a folder that a killed command had swapped out is kept", function()
      change_both()
      project:shell "cd .claude/luahook/packs && mkdir .luahook-staging && mv demo .luahook-staging/staged"
      assert_saved(cli.ok(project, "update"))
    end)

    it("update keeps the folder's owner when root runs it", function()
      if project:shell("chown -R 1234 " .. INSTALLED).status ~= 0 then return pending "needs root" end
      pack(nil, { ["lib/a.lua"] = "" })
      cli.ok(project, "update")
      assert.is_string(project:read(INSTALLED .. "lib/a.lua"))
      assert.equal("", project:shell("find " .. INSTALLED .. " ! -uid 1234").stdout)
    end)
  end)

  describe("remove", function()
    it("follows no link, and no name that is a path", function()
      pack()
      project:shell "cd .claude/luahook; mkdir packs; ln -s ~/demo packs/demo; ln -s ~/demo packs/.luahook-staging"
      cli.ok(project, "remove demo")
      assert.same({ "UserPromptSubmit.lua", "pack.json" }, support.list(project:path "~/demo"))
      project:write(CONFIG, '{"packs": {"../..": {}}}')
      refused("remove ../..", "not a plain word")
      refused("remove other", "has no pack `other`")
      refused("remove notify", "notify is a recipe")
    end)
  end)

  describe("in its author's folder,", function()
    local function there(arguments) return project:shell('cd ~/demo && "$LUAHOOK" ' .. arguments) end

    it("try and test show a missing need", function()
      local spec = [[local testing = require "luahook.testing"
        it("allows", function() assert.equal("allow", testing.project():run(testing.bash "ls").decision) end)]]
      pack(nil, { ["PreToolUse.lua"] = support.returning "{ allow = true }", ["a_spec.lua"] = spec })
      assert.contains(there("try --bash ls").stdout, "lacks the grant `allow`")
      assert.equal(1, there("test").status)
      pack('"needs": {"reply": ["allow"]}', {})
      assert.same({ 0, 0, 0 }, { there("try --bash ls").status, there("test").status, there("check --strict").status })
    end)

    it("check names what add would refuse, and a file that cannot load in the sandbox", function()
      pack('"needs": {"reply": ["alow"]}', { ["Stop.lua"] = 'io.open "a"' })
      local output = there "check"
      assert.contains(output.stdout, "did you mean `allow`")
      assert.contains(output.stdout, "Stop.lua:1")
    end)
  end)

  it("the lessons recipe works once added, with git as its only grant", function()
    project:repository()
    cli.ok(project, "add -y " .. testing.quote(support.root .. "/examples/lessons"))
    assert.same({ git = true }, cli.json(project, "list").packs[1].grants)
    project:run(testing.start())
    project:git "commit -q --allow-empty -m 'Add a cache'"
    assert.silent(project:run(testing.stop "Lesson: the cache needs warming."))
    assert.contains(project:run(testing.prompt "Fix the cache").context, "the cache needs warming")
    assert.contains(project:run(testing.start()).context, "Add a cache")
  end)
end)
