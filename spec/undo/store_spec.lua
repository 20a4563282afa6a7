-- The store: its limits and privacy, and what kills, a full disk and parallel sessions do to it.
local cli = require "spec.cli.support"
local support = require "spec.support"
local testing = require "luahook.testing"
local undo = require "spec.undo.support"

local function hook_command(project, event, name)
  local input = project:write("../" .. name, project:encode(event))
  return ('"$LUAHOOK" run %s < %s'):format(project.scripts, input)
end

describe("what cannot be saved", function()
  it("makes the call ask, with the file and the cause, and the rest is still saved", function()
    local project = undo.project { ["d/small"] = "old" }
    undo.sh(project, "truncate -s 50G d/huge")
    local result = undo.announce(project, "rm -r d")
    assert.equal("ask", result.decision)
    assert.contains(result.reason, "could not save d/huge (50 GB, too large)")
    undo.sh(project, "rm -r d")
    local output = undo.try(project)
    assert.same({ 1, "old" }, { output.status, project:read "d/small" })
    assert.contains(output.stdout, "left out: d/huge")
  end)

  it("asks when time runs out", function()
    local project = undo.project { ["d/a"] = "a" }
    local source = support.returning "hook.undo.before_call(event, nil, { seconds = 0 })"
    project:write(project.scripts .. "/PreToolUse/undo.lua", source)
    assert.contains(undo.announce(project, "rm -r d").reason, "could not save d (it would take too long)")
  end)

  it("asks about a copied folder only for what it replaces or mirrors away", function()
    local project = undo.project { ["from/d/a"] = "newer", ["to/d/a"] = "old" }
    undo.sh(project, "truncate -s 50G to/d/huge")
    undo.call(project, "cp -r from/. to")
    undo.undo(project)
    assert.equal("old", project:read "to/d/a")
    assert.contains(undo.announce(project, "rsync -a --delete from/ to").reason, "could not save to/d/huge")
    project:write("from/d/huge", "small")
    assert.contains(undo.announce(project, "cp -r from/. to").reason, "could not save to/d/huge")
    undo.sh(project, "truncate -s 50G from/d/huge && touch -r to/d/huge from/d/huge")
    assert.equal("", undo.announce(project, "rsync -a --delete from/ to").stdout)
  end)

  it("asks if the store would go too", function()
    local project = undo.project { ["~/.local/a"] = "a" }
    assert.contains(undo.announce(project, "rm -r ~/.local").reason, "undo's own store would go with it")
  end)

  it("asks where there can be no store, except for an edit tool", function()
    local project = undo.project { a = "old", ["~/.local"] = "a file" }
    assert.equal("ask", undo.announce(project, "sed -i d a").decision)
    local edit = undo.send(project, testing.tool("Edit", { file_path = "a", old_string = "old", new_string = "new" }))
    assert.is_nil(edit.decision)
    assert.contains(edit.message, "could not save a file before this edit")
  end)

  it("does not ask where nothing is lost", function()
    local project = undo.project { ["a.pyc"] = "", ["node_modules/a"] = "" }
    undo.sh(project, "truncate -s 50G huge node_modules/huge")
    for _, command in ipairs {
      "mv huge other",
      "echo more >> huge",
      "chmod -R go-w .",
      "rm -rf node_modules",
      "find . -name '*.pyc' -delete",
      "tar xf archive.tar",
    } do
      assert.equal("", undo.announce(project, command).stdout, command)
    end
  end)
end)

describe("the store", function()
  it("is private, whatever the umask", function()
    local project = undo.project { a = "secret", large = ("x"):rep(200000) }
    undo.sh(project, "umask 0; " .. hook_command(project, testing.bash "rm a large", "event"))
    assert.equal("d700\nf600\n", undo.sh(project, "find " .. undo.STORE .. " -printf '%y%m\\n' | sort -u"))
  end)

  it("drops the oldest to stay under its cap", function()
    local project = undo.project()
    undo.undo(project, "--max-size 1M")
    for index = 1, 6 do
      project:write("f" .. index, tostring(index):rep(300000))
      undo.call(project, "rm f" .. index)
      assert.is_true(tonumber(undo.sh(project, "cat " .. undo.STORE .. "/*/* | wc -c")) <= 1 << 20)
    end
    undo.undo(project, "f6 f5")
    assert.equal(("5"):rep(300000), project:read "f5")
    assert.equal(1, undo.try(project, "f1").status)
  end)

  it("asks rather than drop what it saved for calls that are yet to run", function()
    local project = undo.project { a = ("a"):rep(400000), b = ("b"):rep(400000), c = ("c"):rep(400000) }
    undo.undo(project, "--max-size 1M")
    undo.announce(project, "rm a")
    undo.announce(project, "rm b")
    assert.contains(undo.announce(project, "rm c").reason, "no space")
    undo.sh(project, "rm a b")
    undo.undo(project, "a b")
    assert.equal(("a"):rep(400000), project:read "a")
  end)

  it("drops what has expired", function()
    local project = undo.project { a = "old" }
    undo.undo(project, "--keep-days 0.00001")
    undo.call(project, "rm a")
    undo.sh(project, "sleep 1.1")
    assert.same({}, undo.list(project).saved)
    assert.equal(0, undo.data_bytes(project))
  end)

  it("is emptied by --forget, and keeps its limits", function()
    local project = undo.project { a = "old" }
    undo.undo(project, "--max-size 2gb --keep-days 3")
    undo.prompt(project)
    undo.announce(project, "rm a")
    undo.undo(project, "--forget")
    assert.equal("status\n", undo.sh(project, "find " .. undo.STORE .. " -type f -printf '%f\\n'"))
    local store = undo.list(project).store
    assert.same({ 0, 2 << 30, 3 }, { store.bytes, store.max_bytes, store.keep_days })
  end)

  it("refuses limits and options that make no sense", function()
    local project = undo.project()
    for _, arguments in ipairs {
      "--max-size 5",
      "--max-size .M",
      "--keep-days 0",
      "--turn a",
      "--list --forget",
      "--json",
      "''",
    } do
      assert.equal(64, undo.try(project, arguments).status, arguments)
    end
  end)

  it("is left alone if it has a later format, and then a deletion asks and --turn has nothing", function()
    local project = undo.project { a = "old" }
    undo.prompt(project)
    undo.sh(project, "printf 'luahook undo 2' | dd conv=notrunc of=$(echo " .. undo.STORE .. "/status)")
    local before = undo.data_bytes(project)
    assert.contains(undo.announce(project, "rm a").reason, "has a format that this luahook does not know")
    assert.contains(undo.send(project, testing.prompt "Go").message, "this prompt has no checkpoint")
    assert.equal(1, undo.try(project, "--forget").status)
    assert.equal(before, undo.data_bytes(project))
  end)

  it("does not pass an earlier prompt off as one that it missed #linux", function()
    local project = undo.project { a = "old" }
    undo.prompt(project)
    project:write("a", "mine")
    project:write(
      project.scripts .. "/UserPromptSubmit/undo.lua",
      support.returning "hook.undo.checkpoint(event, { seconds = 0 })"
    )
    local prompt = hook_command(project, testing.prompt "Go", "event")
    assert.contains(undo.sh(project, ("flock %s/status sh -c '%s'"):format(undo.STORE, prompt)), "no checkpoint")
    assert.contains(undo.try(project, "--turn").stderr, "the latest prompt has no checkpoint")
    assert.equal("mine", project:read "a")
  end)

  it("restores nothing from a damaged record or from data that was cut short", function()
    local project = undo.project { a = "old a", b = "old b" }
    undo.call(project, "rm a")
    undo.call(project, "rm b")
    undo.sh(project, "cd " .. undo.STORE .. " && truncate -s -1 records/1 data/2")
    assert.same({ 1, 1 }, { undo.try(project, "a").status, undo.try(project, "b").status })
    assert.equal("", undo.sh(project, "ls -A"))
  end)

  -- Changes one byte, and leaves the size.
  local function damage(project, file, offset)
    undo.sh(project, ("cd %s && printf '#' | dd conv=notrunc bs=1 seek=%s of=%s"):format(undo.STORE, offset or 0, file))
  end

  it("never replaces a file with a damaged copy, and still restores the others", function()
    local project = undo.project { a = "old a", b = "old b", large = ("x"):rep(300000) }
    undo.call(project, "printf new | tee a b large")
    damage(project, "data/1")
    damage(project, "data/2", 299999)
    local output = undo.try(project)
    assert.equal(1, output.status)
    assert.contains(output.stdout, "large: its copy in the store is damaged")
    assert.equal("newold bnew", undo.sh(project, "cat a b large"))
  end)

  it("drops a record in which a byte has changed", function()
    local project = undo.project { name = "old" }
    undo.call(project, "rm name")
    damage(project, "records/1", "$(grep -abo /name records/1 | awk -F: '{ print $1 + 1 }')")
    assert.equal(1, undo.try(project).status)
    assert.equal("", undo.sh(project, "ls -A"))
  end)

  it("copies a file afresh before its deletion if the earlier copy is damaged", function()
    local project = undo.project { a = "old" }
    undo.prompt(project)
    damage(project, "data/1")
    undo.call(project, "rm a")
    undo.undo(project)
    assert.equal("old", project:read "a")
  end)

  it("builds no checkpoint on data that was lost before a restart #time_namespaces", function()
    local project = undo.project { a = "old" }
    undo.prompt(project)
    undo.sh(project, "truncate -s 0 " .. undo.STORE .. "/data/1 && sleep 1.1")
    -- The system seems to have been up for less than a second.
    local restart = ("unshare -rT --monotonic=-%d "):format(math.floor(require("system").monotime()))
    undo.sh(project, restart .. hook_command(project, testing.prompt "Go", "event"))
    project:write("a", "new")
    undo.undo(project, "--turn")
    assert.equal("old", project:read "a")
  end)

  it("waits for the disk only in a restore: for what it replaces, and for each replacement #strace", function()
    local project = undo.project { a = "old" }
    local function steps(command)
      undo.sh(project, "strace -fy -o ~/trace -e trace=fsync,?renameat,renameat2 " .. command)
      local trace = project:read "~/trace"
      local flushed = {}
      for name in trace:gsub('renameat[^\n]*"a".*', ""):gmatch "fsync%(%d+<[^>]*/([^>]*)>" do
        flushed[#flushed + 1] = name
      end
      return flushed
    end
    assert.same({}, steps(hook_command(project, testing.bash "printf new > a", "event")))
    project:write("a", "new")
    assert.same({ "2", "data", "2", "records", ".luahook-undo-draft" }, steps '"$LUAHOOK" undo')
  end)

  it("lists each call with its time and size, and no credential", function()
    local project = undo.project { a = "12345" }
    undo.call(project, "API_TOKEN=k8s7d6f5g4h3 rm a")
    local saved = undo.list(project).saved[1]
    assert.same({ "call", 1, 5, true }, { saved.kind, saved.files, saved.bytes, saved.ran })
    assert.is_true(math.abs(saved.time - os.time()) < 600)
    assert.matches("^API_TOKEN=%[redacted.*rm a$", saved.call)
    assert.matches("^1 +%d+%-%d+%-%d+ [%d:]+  API_TOKEN.*%(1 file, 5 B%)", undo.undo(project, "--list"))
  end)

  it("keeps the project's secrets out of a call's title, even if the call deletes their file", function()
    local secret = "q7Zk29xLm4Pw81Vt5Rb3"
    local project = undo.project { [".env"] = "SERVICE_KEY=" .. secret .. "\n" }
    undo.call(project, ("echo %s; rm .env"):format(secret))
    assert.equal("echo [redacted SERVICE_KEY]; rm .env", undo.list(project).saved[1].call)
    assert.equal("", project:shell(("grep -rl %s %s/records"):format(secret, undo.STORE)).stdout)
  end)

  it("keeps the project's password out of a title in which nothing marks it as one", function()
    local project = undo.project { [".env"] = "CACHE_PASSWORD=blue-42-sky", a = "a" }
    undo.call(project, "true blue-42-sky; rm a")
    assert.equal("true [redacted CACHE_PASSWORD]; rm a", undo.list(project).saved[1].call)
  end)

  it("stores no password or token of a call in its title", function()
    local project = undo.project { a = "a" }
    undo.call(project, "DB_PASS=tulip true hunter2 ghp_" .. ("Ab3"):rep(12) .. "; rm a")
    assert.matches("^DB_PASS=%[redacted.*rm a$", undo.list(project).saved[1].call)
    assert.equal("", project:shell(("grep -rlE 'tulip|hunter2|ghp_' %s/records"):format(undo.STORE)).stdout)
  end)

  it("shows no part of a credential that lies where a title is cut", function()
    local project = undo.project { a = "a" }
    undo.call(project, ("rm a # %s ghp_%s"):format(("x"):rep(270), ("Ab3"):rep(12)))
    assert.is_nil(undo.list(project).saved[1].call:find "ghp_")
  end)

  it("copies nothing for `luahook try`, which still asks about what would not fit", function()
    local project = undo.project { ["data/small"] = "small", ["data/large"] = ("x"):rep(200000) }
    local count = 'return function() return { systemMessage = "copies: " .. require("luahook").run('
      .. '{ "sh", "-c", "ls $XDG_STATE_HOME/luahook/undo/data | wc -l | xargs" }).stdout } end'
    project:write(project.scripts .. "/PreToolUse/z.lua", count)
    local command = ('"$LUAHOOK" try --dir %s --bash "rm -r data"'):format(testing.quote(project.scripts))
    assert.contains(undo.sh(project, command), "copies: 0")
    undo.sh(project, "dd if=/dev/null of=data/huge bs=1048576 seek=3000")
    assert.contains(undo.sh(project, command), "could not save data/huge")
  end)

  it("shows a restore's progress, on a terminal only #linux", function()
    local project = undo.project { ["d/a"] = "a", ["d/b"] = "b" }
    undo.call(project, "rm -r d")
    assert.equal("", undo.try(project).stderr)
    undo.call(project, "rm -r d")
    local shown = undo.sh(project, [[TERM=xterm script -qec '"$LUAHOOK" undo' /dev/null]])
    assert.contains(shown, "Putting back file 1 of 2")
    assert.contains(shown, "\r\27[KPut back")
  end)

  it("undoes the latest call from a subfolder that once was a session's project", function()
    local project = undo.project({ kept = "" }):repository()
    undo.sh(project, "mkdir web && echo old > web/old && echo new > web/new")
    local event = testing.bash "rm web/old"
    undo.sh(
      project,
      ('export CLAUDE_PROJECT_DIR="$PWD/web"; %s; rm web/old'):format(hook_command(project, event, "event"))
    )
    undo.call(project, "rm web/new")
    undo.sh(project, 'cd web && "$LUAHOOK" undo')
    assert.equal("new\n", undo.sh(project, "ls web"))
    undo.sh(project, 'cd web && "$LUAHOOK" undo')
    assert.equal("new\nold\n", undo.sh(project, "ls web"))
  end)

  it("serves parallel sessions", function()
    local project, jobs = undo.project(), {}
    for index = 1, 8 do
      project:write(("d%d/f"):format(index), tostring(index):rep(index * 40000))
      local event = testing.bash("rm -r d" .. index)
      event.session_id = "session-" .. index
      jobs[index] = ("(%s; rm -r d%d) &"):format(hook_command(project, event, "event" .. index), index)
    end
    local before = undo.tree(project, "d*")
    assert.equal("", undo.sh(project, table.concat(jobs, " ") .. " wait"))
    undo.sh(project, ('"$LUAHOOK" undo & '):rep(8) .. "wait")
    assert.equal(before, undo.tree(project, "d*"))
  end)
end)

describe("the guard", function()
  it("lets an agent list and restore, and asks before it empties, shrinks or reads the store", function()
    local project = support.hooks()
    cli.ok(project, "init")
    for _, command in ipairs { "luahook undo", "luahook undo --list", "luahook undo --id 3", "luahook undo a" } do
      assert.is_nil(project:run(testing.bash(command)).decision, command)
    end
    for _, command in ipairs {
      "luahook undo --forget",
      "luahook undo --max-size 64K",
      "rm -r " .. undo.STORE,
      "cat " .. undo.STORE .. "/data/1",
    } do
      assert.equal("ask", project:run(testing.bash(command)).decision, command)
    end
  end)
end)

-- strace kills the process at the Nth use of a system call, so each step that changes the disk is tried in turn.
describe("a kill #linux", function()
  local CALLS = { "pwrite64", "copy_file_range", "rename", "renameat", "unlink" }
  local can_trace = testing.project():shell("strace -o /dev/null true").status == 0 and not support.sanitized
  local it_tracing = can_trace and it or pending
  local OLD = { small = "old", large = ("old"):rep(100000) }

  local function at_each_step(prepare, command, check)
    local kills = 0
    for _, call in ipairs(CALLS) do
      for count = 1, math.huge do
        local project = undo.project(OLD)
        prepare(project)
        local tracer = "strace -f -o ~/trace -e trace=?%s -e inject=?%s:signal=KILL:when=%d "
        project:shell(tracer:format(call, call, count) .. command(project))
        if not project:read("~/trace"):find "killed by SIGKILL" then break end
        kills = kills + 1
        check(project)
      end
    end
    assert.is_true(kills >= 5)
  end

  it_tracing("while saving leaves the version whole or absent, and no stray data", function()
    local function save(project) return hook_command(project, testing.bash "rm small large", "event") end
    at_each_step(function() end, save, function(project)
      undo.sh(project, "rm small large")
      local is_back = undo.try(project).status == 0
      assert.same(is_back and OLD or {}, { small = project:read "small", large = project:read "large" })
      assert.equal(is_back and 300003 or 0, undo.data_bytes(project))
    end)
  end)

  it_tracing("during a checkpoint keeps the one before", function()
    local function prepare(project)
      undo.prompt(project)
      project:write("small", "new")
    end
    at_each_step(
      prepare,
      function(project) return hook_command(project, testing.prompt "Go", "event") end,
      function(project)
        undo.undo(project, "small")
        assert.equal("old", project:read "small")
      end
    )
  end)

  it_tracing("while restoring leaves each file old or new, and loses neither", function()
    local function prepare(project) undo.call(project, "printf new | tee small large") end
    at_each_step(prepare, function() return '"$LUAHOOK" undo' end, function(project)
      for name, old in pairs(OLD) do
        assert.is_true(project:read(name) == old or project:read(name) == "new")
      end
      undo.undo(project, "--id 1")
      assert.equal("large\nsmall\n", undo.sh(project, "ls -A"))
      assert.same(OLD, { small = project:read "small", large = project:read "large" })
      undo.undo(project, "small large")
      assert.equal("newnew", undo.sh(project, "cat small large"))
    end)
  end)
end)

describe("a small disk of its own #linux", function()
  local MOUNT = "mkdir -p disk && unshare -rm sh -ec 'mount -t tmpfs -o size=1m none disk; %s'"
  local it_mounting = testing.project():shell(MOUNT:format "true").status == 0 and it or pending

  local function on_disk(project, steps) return undo.sh(project, MOUNT:format(table.concat(steps, "; "))) end

  it_mounting("serves as the store, asks when it is full, and keeps what it had", function()
    local project = undo.project { a = ("a"):rep(300000), b = ("b"):rep(900000), c = "c" }
    project.env.XDG_STATE_HOME = project:path "disk"
    on_disk(project, {
      hook_command(project, testing.bash "rm a", "a") .. " >first",
      "rm a",
      hook_command(project, testing.bash "rm b", "b") .. " >second",
      "! cat /dev/zero >disk/filler",
      hook_command(project, testing.bash "rm c", "c") .. " >third",
      '"$LUAHOOK" undo',
      '"$LUAHOOK" undo --forget',
    })
    assert.equal("", project:read "first")
    assert.matches('"ask".*could not save b .*no space', project:read "second")
    assert.matches('"ask".*could not save c .*[Nn]o space', project:read "third")
    assert.equal(("a"):rep(300000), project:read "a")
  end)

  it_mounting("as a full store keeps a restore from replacing anything", function()
    local project = undo.project { a = "old" }
    project.env.XDG_STATE_HOME = project:path "disk"
    local save = hook_command(project, testing.bash "echo new > a", "event")
    local output = on_disk(project, { save, "printf new >a", "! cat /dev/zero >disk/filler", '! "$LUAHOOK" undo' })
    assert.contains(output, "a: what is there now could not be saved")
    assert.equal("new", project:read "a")
  end)

  it_mounting("as a full project keeps the file as it is, and restores once there is room", function()
    local project = undo.project { a = ("a"):rep(300000) }
    local output = on_disk(project, {
      "cp a disk/a",
      hook_command(project, testing.bash "echo new > disk/a", "event"),
      "printf new >disk/a",
      "! cat /dev/zero >disk/filler",
      '! "$LUAHOOK" undo',
      "rm disk/filler",
      "cat disk/a >kept",
      "ls -A disk >names",
      '"$LUAHOOK" undo',
      "cmp a disk/a",
    })
    assert.contains(output, "No space left")
    assert.same({ "new", "a\n" }, { project:read "kept", project:read "names" })
  end)
end)
