local cli = require "spec.cli.support"
local json = require "dkjson"
local support = require "spec.support"
local testing = require "luahook.testing"

local OUT = "My Guard/"
local GUARD = support.handler 'hook.state.session.set("seen", true) return { deny = "No." }'
local project

local function build(flags) return cli.ok(project, "plugin .claude/luahook 'My Guard' " .. (flags or "")) end
local function hooks(file) return json.decode(project:read(OUT .. (file or "hooks/hooks.json"))).hooks end
local function put_on_path() project:shell 'mkdir ~/bin && ln -s "$LUAHOOK" ~/bin/luahook' end
local function inside(command) return project:shell("cd 'My Guard' && " .. command) end

local function events(file)
  local names = {}
  for name in pairs(hooks(file)) do
    names[#names + 1] = name
  end
  table.sort(names)
  return names
end

-- Starts the hook as the client does, with only ~/bin on PATH.
local function fire(event, shell)
  project.env.CLAUDE_PLUGIN_ROOT, project.env.CLAUDE_PLUGIN_DATA = project:path "My Guard", project:path "~/plugin data"
  local command = hooks()[event.hook_event_name][1].hooks[1].command
  local line = ("PATH=~/bin %s -c %s"):format(shell or "/bin/sh", testing.quote(command))
  return support.result(project:shell(line, project:encode(event)))
end

describe("plugin", function()
  before_each(function() project = support.hooks { ["PreToolUse.lua"] = GUARD, ["async/Stop.lua"] = cli.QUIET } end)

  it("registers the events in use, and SessionStart for its notice", function()
    build()
    assert.same({ "PreToolUse", "SessionStart", "Stop" }, events())
    assert.same({ "block", true }, { hooks().PreToolUse[1].hooks[1].onFailure, hooks().Stop[1].hooks[1].async })
  end)

  it("leaves out imported hooks, which may be private and would fail in another project", function()
    project:write(
      cli.LOCAL,
      '{"hooks": {"PostToolUse": [{"hooks": [{"type": "command", "command": "./tell s3cret"}]}]}}'
    )
    cli.ok(project, "import --yes")
    assert.contains(build(), "Left out PostToolUse/imported-01-tell.local.lua")
    assert.equal("", inside("grep -rl s3cret scripts").stdout)
    assert.same({ "PreToolUse", "SessionStart", "Stop" }, events())
    project:shell "rm -r .claude/luahook/PreToolUse.lua .claude/luahook/async"
    assert.contains(cli.run(project, "plugin .claude/luahook other").stderr, "has only imported hooks")
  end)

  it("keeps the events that an old client does not know in a file of their own", function()
    project:write(".claude/luahook/Interrupt.lua", cli.QUIET)
    build()
    assert.same({ "PreToolUse", "SessionStart", "Stop" }, events())
    assert.same({ "Interrupt", "PreSkillShellCommand" }, events "hooks/newer-events.json")
    assert.equal("./hooks/newer-events.json", hooks ".claude-plugin/plugin.json")
    put_on_path() -- a plugin carries only a static binary
    assert.silent(fire(testing.start()))
    inside "rm hooks/newer-events.json"
    assert.contains(fire(testing.start()).stdout, "Interrupt has handlers, but is not registered")
  end)

  it("names that file once, beside the hooks that the author has in the manifest", function()
    for _, own in ipairs { '"./mine.json"', '["./mine.json"]' } do
      project:write(OUT .. ".claude-plugin/plugin.json", ('{"hooks": %s}'):format(own))
      build()
      build()
      assert.same({ "./mine.json", "./hooks/newer-events.json" }, hooks ".claude-plugin/plugin.json")
    end
  end)

  it("leaves out dot files and specs, and refuses a link that leads out", function()
    project:shell "cd .claude/luahook && touch .env a_spec.lua"
    build()
    assert.equal("PreToolUse.lua\nasync\n", inside("ls -A scripts").stdout)
    project:shell "ln -s ~ .claude/luahook/lib"
    assert.contains(cli.run(project, "plugin .claude/luahook out").stderr, "lib is a link that leads out")
  end)

  it("keeps what the author has added when it is built again", function()
    build "--author Us --version 2.0.0"
    local own = { hooks = { { type = "command", command = "true" } } }
    project:write(OUT .. "hooks/hooks.json", json.encode { hooks = { Setup = { own }, Stop = hooks().Stop } })
    project:write(OUT .. "README.md", "Mine")
    project:shell "rm -r .claude/luahook/async"
    build()
    assert.same({ "PreToolUse", "SessionStart", "Setup" }, events())
    local manifest = json.decode(project:read(OUT .. ".claude-plugin/plugin.json"))
    assert.same({ "my-guard", "2.0.0", "Us" }, { manifest.name, manifest.version, manifest.author.name })
    assert.equal("Mine", project:read(OUT .. "README.md"))
    assert.is_nil(project:read(OUT .. "scripts/async/Stop.lua"))
  end)

  it("keeps the old scripts only if somebody has changed them there", function()
    build()
    project:write(".claude/luahook/PreToolUse.lua", cli.QUIET)
    assert.not_contains(build(), "kept")
    project:write(OUT .. "scripts/PreToolUse.lua", "-- Mine")
    assert.contains(build(), "kept")
    assert.equal("-- Mine", project:read(OUT .. ".luahook-saved/scripts-1/PreToolUse.lua"))
  end)

  it("writes nothing for a bad name, a broken handler, or a folder that is not its own", function()
    local function refused(arguments, cause)
      local before, output = cli.snapshot(project), cli.run(project, "plugin .claude/luahook " .. arguments)
      assert.contains(output.stderr, cause)
      assert.equal(before, cli.snapshot(project))
    end
    project:write("taken/scripts/deploy", "Mine")
    refused("taken", "did not write it")
    refused(".claude/luahook/out", "must not hold one another")
    refused("out --name '$(x)'", "cannot name a plugin")
    refused("out --binary Darwin-arm64=taken/scripts/deploy", "not a compiled program")
    project:write(".claude/luahook/Stop.lua", "return (")
    refused("out", "Stop.lua:1")
  end)

  it("uses an installed luahook on another platform, or else says so and asks about each call", function()
    build()
    inside 'for file in runtime/luahook-*; do mv "$file" runtime/luahook-Other-platform; done'
    assert.contains(fire(testing.start()).message, "The plugin my-guard is inactive")
    local result = fire(testing.bash "ls")
    assert.equal("ask", result.decision)
    assert.contains(result.reason, "Install luahook on your PATH, or switch the plugin off")
    assert.silent(fire(testing.stop "Done."))
    put_on_path()
    assert.equal("deny", fire(testing.bash "ls").decision)
    assert.silent(fire(testing.start()))
  end)

  it("follows `on_error` where it has no binary", function()
    for on_error, decision in pairs { deny = "deny", warn = false } do
      project:write(".claude/luahook/luahook.json", json.encode { on_error = on_error })
      build()
      inside "rm -f runtime/luahook-*"
      assert.equal(decision, fire(testing.bash "ls").decision or false)
    end
  end)

  it("has check find SessionEnd handlers that may outlast the client's patience", function()
    for seconds, level in pairs { [false] = "warning", [4] = "error", [1] = false } do
      local keys = seconds and ("limits = { seconds = %d }"):format(seconds) or nil
      project:write(".claude/luahook/SessionEnd.lua", support.handler("", keys))
      build()
      local levels = {}
      for _, finding in ipairs(cli.json(project, "check --dir 'My Guard/scripts'").findings) do
        if finding.problem:find "after 1.5 s" then table.insert(levels, finding.level) end
      end
      assert.same({ level or nil }, levels)
    end
  end)

  it("never exits 2 where the launcher is missing or damaged", function()
    for _, damage in ipairs { "rm", "truncate -s 0", "truncate -s 700", "sed -i 's/ #$/\\r/'" } do
      build()
      inside(damage .. " hooks/launch.sh")
      for _, shell in ipairs { "/bin/sh", "/bin/bash --posix" } do
        local status = fire(testing.start(), shell).status
        assert.truthy(status ~= 0 and status ~= 2, damage)
      end
    end
  end)

  it("takes every binary of a release with its notices, and none of the packages beside them", function()
    local platforms = "Darwin-arm64, Darwin-x86_64, Linux-aarch64, Linux-x86_64"
    for platform in platforms:gmatch "[%w_-]+" do
      project:write("dist/luahook-" .. platform, "\0" .. platform)
      project:write(("dist/luahook-1.0.0-%s.tar.gz"):format(platform), "\0")
    end
    assert.contains(cli.run(project, "plugin .claude/luahook out --binaries dist").stderr, "dist is no release")
    assert.is_nil(project:read "out/hooks/launch.sh")
    project:write("dist/notices/musl", "The notice")
    assert.contains(build "--binaries dist/", "Binaries: " .. platforms .. "\n")
    assert.equal("\0Linux-x86_64", project:read(OUT .. "runtime/luahook-Linux-x86_64"))
    assert.same({ "README", "musl" }, support.list(project:path(OUT .. "runtime/notices")))
    assert.equal(0, inside("test -x runtime/luahook-Darwin-arm64").status)
  end)

  it("has an example that is up to date", function()
    local example = testing.quote(support.root .. "/examples/marketplace/no-verify")
    project:shell("cp -r " .. example .. " copy")
    cli.ok(project, "plugin copy/scripts copy")
    assert.same({ status = 0, stdout = "", stderr = "" }, project:shell("diff -r -x runtime copy " .. example))
  end)

  -- A dynamic build holds no licence, and is not put into plugins.
  if not support.read(os.getenv "LUAHOOK"):find("Permission is hereby granted", 1, true) then return end

  it("runs by itself, and keeps its state in the plugin's data folder", function()
    build()
    assert.equal("deny", fire(testing.bash "ls").decision)
    assert.same({ "state" }, support.list(project:path "~/plugin data"))
    assert.silent(fire(testing.start()))
    assert.contains(cli.ok(project, "check --strict --dir 'My Guard/scripts'"), "all is well")
  end)

  it("runs without execute bits, from a read-only folder that it leaves as it is", function()
    build()
    inside "find . -type f -exec chmod 444 {} + && chmod -R a-w ."
    local before = inside("ls -lR").stdout
    for _, shell in ipairs { "/bin/sh", "/bin/bash --posix" } do
      assert.equal("deny", fire(testing.bash "ls", shell).decision)
    end
    assert.equal(before, inside("ls -lR").stdout)
  end)

  it("runs with CRLF in every text file", function()
    build()
    inside "sed -i 's/$/\\r/' hooks/* scripts/*.lua"
    local result = fire(testing.bash "ls")
    assert.same({ "deny", "" }, { result.decision, result.stderr })
  end)

  it("fails, and does not pass for inactive, where its binary is there but unusable", function()
    build()
    inside "truncate -s 0 runtime/luahook-*"
    local result = fire(testing.bash "ls")
    assert.equal(1, result.status)
    assert.contains(result.stdout, '"permissionDecision":"ask"')
    assert.contains(result.stderr, "cannot start luahook")
  end)

  it("keeps LF and the binary intact through a checkout that prefers CRLF", function()
    build()
    project:repository():git "-c core.autocrlf=true clone -q . ~/clone"
    assert.equal(0, project:shell("diff -r 'My Guard' ~/clone/'My Guard'").status)
  end)

  it("carries the notices of all that is linked in, and the binaries that it is given", function()
    assert.contains(build '--binary Darwin-arm64="$LUAHOOK"', "Darwin-arm64, Linux-")
    assert.contains(build(), "Darwin-arm64, Linux-")
    local notices = inside("cat runtime/notices/*").stdout
    for _, author in ipairs { "PUC-Rio", "Philip Hazel", "Zoltan Herczeg", "Pulford" } do
      assert.contains(notices, author)
    end
    local has_glibc = support.read(project.binary):find("GLIBC_TUNABLES", 1, true) ~= nil
    for _, words in ipairs { "GNU C Library", "RUNTIME LIBRARY EXCEPTION", "LESSER" } do
      assert.equal(has_glibc, notices:find(words, 1, true) ~= nil, words)
    end
    for _, words in ipairs { "musl as a whole", "Zig contributors" } do
      assert.equal(not has_glibc, notices:find(words, 1, true) ~= nil, words)
    end
  end)

  it("runs a pack under its declared needs", function()
    project:write(".claude/luahook/pack.json", '{"name": "guard", "version": "3.0.0"}')
    build()
    assert.equal("[pack guard] No.", fire(testing.bash "ls").reason)
  end)
end)
