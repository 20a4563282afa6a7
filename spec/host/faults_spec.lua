-- Whatever goes wrong around it, a guard's refusal never becomes silence or an approval.
local support = require "spec.support"
local testing = require "luahook.testing"

local RUN = '"$LUAHOOK" run .claude/luahook --event PreToolUse --timeout 20'
local GUARD = support.returning '{ deny = "guarded" }'

-- The guard stands beside handlers that approve, store, and overflow the context. None of them fails by itself, since
-- a failure asks, and would stop the call with no guard at all.
local function guarded()
  local project = support.hooks {
    ["PreToolUse/a.lua"] = support.handler [[hook.state.session.set("a", 1)
      return { allow = true, context = ("x"):rep(20000) }]],
    ["PreToolUse/c.lua"] = GUARD,
    ["packs/p/PreToolUse.lua"] = support.handler 'hook.state.session.set("a", 1)',
  }
  project:write("event", project:encode(testing.bash "make"))
  return project
end

local function run(project, command) return support.result(project:shell(command .. " <event")) end

-- A fault may keep the guard from speaking, and then the failure rule asks. So that no spec rests on that alone, each
-- also shows that the guard denies once the fault is gone.
local function stops(result, label)
  local refuses = result.status == 2 or result.status == 0 and (result.decision == "deny" or result.decision == "ask")
  assert.is_true(
    refuses,
    ("%s: status %d, %s%s"):format(label, result.status, result.stdout:sub(1, 300), result.stderr)
  )
end

local function recovers(project) assert.denies(run(project, RUN), "guarded") end

-- ASan needs more memory and descriptors than these leave, and fails where the host would not.
local it_unsanitized = support.sanitized and pending or it

describe("a denying guard", function()
  it("is all that stops the call in these specs", function()
    local project = guarded()
    os.remove(project:path ".claude/luahook/PreToolUse/c.lua")
    assert.allows(run(project, RUN))
  end)

  it("denies beside a handler that fails", function()
    local project = guarded()
    project:write(".claude/luahook/PreToolUse/b.lua", support.handler 'error "boom"')
    assert.denies(run(project, RUN), "guarded")
  end)

  it("denies with no home folder, or one that cannot be written", function()
    for _, home in ipairs { false, "/proc/nowhere", "/dev/null" } do
      local project = guarded()
      project.env.HOME = home
      local result = run(project, RUN)
      assert.denies(result, "guarded")
      assert.adds_context(result, "could not be saved")
    end
  end)

  it("denies when no file can grow", function() assert.denies(run(guarded(), "ulimit -f 0; " .. RUN), "guarded") end)

  it("denies with stderr closed", function() assert.denies(run(guarded(), RUN .. " 2>&-"), "guarded") end)

  it("denies when the log is a FIFO", function()
    local project = guarded()
    project:shell "mkdir -p ~/.local/state/luahook && mkfifo ~/.local/state/luahook/log.jsonl"
    assert.denies(run(project, RUN), "guarded")
  end)

  it_unsanitized("stops the call with few descriptors #linux", function()
    local project = guarded()
    for most = 4, 14 do
      stops(run(project, ("prlimit --nofile=%d %s"):format(most, RUN)), most .. " descriptors")
    end
    recovers(project)
  end)

  it_unsanitized("stops the call with little memory #linux", function()
    local project = guarded()
    project:write("event", project:encode(testing.write("a", ("x\n"):rep(1 << 20))))
    -- With less, the loader of a dynamic build fails before luahook starts.
    local least = os.getenv "LUAHOOK_DARWIN_STAND_IN" and 12 or 6
    for megabytes = least, 40, 2 do
      stops(run(project, ("prlimit --as=%d %s"):format(megabytes << 20, RUN)), megabytes .. " MB")
    end
    recovers(project)
  end)

  for calls, cause in pairs {
    ["clone,clone3"] = "EAGAIN",
    ["pipe2,socketpair,memfd_create"] = "EMFILE",
    ["mkdirat,renameat,ftruncate,flock"] = "ENOSPC",
    ["getdents64"] = "EIO",
    ["pread64"] = "EIO",
    ["dup2,dup3"] = "EMFILE", -- on EBUSY, musl tries again for ever
    ["poll,ppoll"] = "ENOMEM",
  } do
    it_unsanitized(("stops the call when %s fails, from any point on #strace"):format(calls), function()
      local project = guarded()
      for first = 1, 6 do
        local strace = ("strace -fqq -o /dev/null -e trace=%s -e inject=%s:error=%s:when=%d%s "):format(
          calls,
          calls,
          cause,
          first,
          calls == "poll,ppoll" and "" or "+"
        )
        local result = run(project, strace .. RUN)
        -- The dynamic loader makes some of these calls before luahook starts.
        if not result.stderr:find "error while loading shared libraries" then
          stops(result, calls .. " from call " .. first)
        end
      end
      recovers(project)
    end)
  end

  it("stops the call when its workers are killed at random moments", function()
    local project = guarded()
    project:write(".claude/luahook/PreToolUse/0.lua", support.handler "for _ = 1, 3e6 do end")
    for round = 1, 25 do
      local killing = "(%s <event & hook=$!; for _ in $(seq %d); do sleep 0.00%d; pkill -9 -P $hook; done; wait $hook)"
      stops(run(project, killing:format(RUN, round % 4 + 1, round % 10)), "round " .. round)
    end
    assert.same({}, support.processes(project))
    recovers(project)
  end)

  it("stops the call while its own file is being rewritten", function()
    local project = guarded()
    project:write("guard.lua", GUARD)
    project:shell [[timeout 60 sh -c 'until [ -e done ]; do
      cat guard.lua > .claude/luahook/PreToolUse/c.lua; done' >/dev/null 2>&1 &]]
    for round = 1, 100 do
      stops(run(project, RUN), "round " .. round)
    end
    project:write("done", "")
  end)

  it("denies in each of 64 runs at once, which leave a whole log", function()
    local project = guarded()
    project:shell(("for i in $(seq 64); do %s <event >out.$i & done; wait"):format(RUN))
    for index = 1, 64 do
      assert.denies(support.result { status = 0, stdout = project:read("out." .. index), stderr = "" }, "guarded")
    end
    assert.equal(64 * 3, #project:log())
  end)
end)

describe("an honest handler", function()
  it("gives the same verdict on a loaded machine", function()
    local project =
      support.hooks { ["PreToolUse.lua"] = support.handler "for _ = 1, 1e6 do end return { allow = true }" }
    project:shell "for _ in $(seq 16); do timeout 60 sh -c 'until [ -e done ]; do :; done' & done >/dev/null 2>&1"
    local decisions = {}
    for _ = 1, 5 do
      decisions[project:run(testing.bash "make").stdout] = true
    end
    project:write("done", "")
    assert.same(
      { ['{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"allow"}}\n'] = true },
      decisions
    )
  end)
end)
