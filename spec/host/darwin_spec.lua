-- What macOS does differently. On Linux, `./dev portable` runs the specs tagged #darwin on a stand-in for it.
local packs = require "spec.support.packs"
local support = require "spec.support"
local testing = require "luahook.testing"

local function guarding(keys, files)
  return support.hooks({ ["PreToolUse.lua"] = support.returning('{ deny = "guarded" }', keys) }, files)
end

local function write(path)
  return testing.event("PreToolUse", { tool_name = "Write", tool_input = { file_path = path } })
end

describe("on a disk that ignores letter case #darwin", function()
  for glob, name in pairs { ["gen/**"] = "GEN/x", ["**/.env"] = "a/.ENV", ["[A-C]*.Lock"] = "cargo.lock" } do
    it(("`path = %s` takes %s"):format(glob, name), function()
      local project = guarding(("path = %q"):format(glob))
      assert.denies(project:run(write(project:path(name))), "guarded")
      assert.equal("", project:run(write(project:path "other")).stdout)
    end)
  end

  it("`path` takes a file however the project's own folder is spelt", function()
    local project = guarding 'path = "gen/**"'
    assert.denies(project:run(write(project.root:upper() .. "/gen/x")), "guarded")
  end)

  it("`path` takes the effects of a command", function()
    local project = guarding('effect = "delete", path = "**/*.pem"', { ["keys/a.PEM"] = "" })
    assert.denies(project:run(testing.bash "rm B.Pem"), "guarded")
    assert.denies(project:run(testing.bash "rm -r keys"), "guarded")
  end)

  it("an exclusion in a grant holds for every spelling", function()
    local project = packs.granted { read = { "**", "!secret/**" }, write = { "**", "!*.sh" } }
    project:write("SECRET/key", "private")
    local body = 'return hook.fs.read "SECRET/key" or false, hook.fs.write("a.SH", "") or false, hook.fs.write("a", "")'
    assert.same({ false, false, true }, (packs.evaluate(project, body)))
  end)
end)

it("on Linux, names that differ in letter case are different files #not_darwin", function()
  local project = guarding 'path = "gen/**"'
  assert.equal("", project:run(write(project:path "GEN/x")).stdout)
end)

describe("system folders that are links into /private #darwin", function()
  it("are taken by `path` under either name", function()
    local project = guarding 'path = "/etc/**"'
    assert.denies(project:run(write "/private/etc/hosts"), "guarded")
    assert.equal("", project:run(write "/private/etcetera/hosts").stdout)
  end)

  -- A root of the spec's own. As on a Mac, /etc is a link, and /private is also part of the data volume. All else is the
  -- machine's.
  local OWN_ROOT = [[
    mkdir -p ~/root && mount -t tmpfs none ~/root && cd ~/root
    mkdir -p private/etc && ln -s private/etc etc && echo public >etc/open && echo private >etc/secret
    mkdir -p System/Volumes/Data/private System/Volumes/Data/usr && mount --bind private System/Volumes/Data/private
    for entry in /*; do
      if [ -e ".$entry" ] || [ ! -d "$entry" ]; then continue; fi
      mkdir ".$entry" && mount --rbind "$entry" ".$entry"
    done
    exec unshare --root=. --wd="$OLDPWD" "$LUAHOOK" run .claude/luahook]]

  local function run_in_own_root(project, event)
    return support.result(project:shell("unshare -rm sh -ec " .. testing.quote(OWN_ROOT), project:encode(event)))
  end

  it("are as vital to the guard as any folder at the top #mounts", function()
    local project = support.hooks { ["PreToolUse.lua"] = support.read "scripts/PreToolUse/guard.lua" }
    assert.denies(project:run(testing.bash "rm -rf /etc/"))
    assert.denies(run_in_own_root(project, testing.bash "rm -rf /etc/"))
  end)

  it("are known by their names in the data volume too #mounts", function()
    local project = guarding 'path = { "/etc/**", "/usr/**" }'
    assert.denies(run_in_own_root(project, write "/System/Volumes/Data/private/etc/secret"), "guarded")
    assert.denies(run_in_own_root(project, write "/System/Volumes/Data/private/etc/new/file"), "guarded")
    assert.equal("", run_in_own_root(project, write "/System/Volumes/Data/usr/other").stdout)
  end)

  local function readable_with(globs)
    local body = 'return (hook.fs.read "/etc/open" or "") .. (hook.fs.read "/etc/secret" or "") .. "end"'
    local project = packs.with({ ["UserPromptSubmit.lua"] = support.handler(body) }, { grants = { read = globs } })
    return run_in_own_root(project, testing.prompt "a").context
  end

  it("can be granted, and excluded from a grant #mounts", function()
    assert.equal("[pack acme] public\nend", readable_with { "/etc/open" })
    assert.equal("[pack acme] public\nend", readable_with { "/**", "!/etc/secret" })
  end)
end)

describe("a worker", function()
  local SPIN = 'hook.fs.write("started", "") string.find(("a"):rep(60), ("a*"):rep(30) .. "b")'
  local GRANTS = { grants = { write = { "started" } } }

  for kind, make in pairs {
    ["of the user's"] = function() return support.hooks { ["Stop.lua"] = support.handler(SPIN) } end,
    ["of a pack"] = function() return packs.with({ ["Stop.lua"] = support.handler(SPIN) }, GRANTS) end,
    ["of a pack, after a crash"] = function()
      return packs.with(
        { ["Stop/a.lua"] = support.handler "os.exit()", ["Stop/b.lua"] = support.handler(SPIN) },
        GRANTS
      )
    end,
  } do
    it(kind .. " ends when the supervisor is killed", function()
      local project = make()
      project:write("event", project:encode(testing.stop "done"))
      project:shell [["$LUAHOOK" run .claude/luahook <event & hook=$!
        for _ in $(seq 100); do [ -e started ] || sleep 0.05; done; kill -9 $hook]]
      assert.equal("", project:read "started")
      assert.same({}, support.processes(project))
    end)
  end

  it("is kept from printing without end", function()
    -- The pause gives the timer of macOS its turn.
    local body = [[os.execute "head -c 70000000 /dev/zero; sleep 0.3"
      return io.stdout:seek()]]
    assert.is_true(support.evaluate(support.hooks(), body) <= 64 << 20)
  end)
end)
