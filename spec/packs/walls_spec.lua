local packs = require "spec.support.packs"
local support = require "spec.support"
local testing = require "luahook.testing"

describe("the wall in Lua", function()
  it("leaves a pack only the listed globals", function()
    local body = [[local function names(library)
        local list = {} for name in pairs(library) do list[#list + 1] = name end
        table.sort(list) return table.concat(list, " ")
      end
      return names(_G), names(os), (pcall(require, "io")), (pcall(require, "debug")), (pcall(require, "package"))]]
    assert.same({
      "_G _VERSION assert collectgarbage coroutine error getmetatable ipairs load math next os pairs pcall print "
        .. "rawequal rawget rawlen rawset require select setmetatable string table "
        .. "tonumber tostring type utf8 warn xpcall",
      "clock date difftime exit getenv time",
      false,
      false,
      false,
    }, (packs.evaluate(packs.granted(), body)))
  end)

  it("loads text only", function()
    local body = [[return load "return type"() == type, load("return x", "chunk", "b", { x = 1 })(),
      select(2, load(string.dump(function() end)))]]
    local values = packs.evaluate(packs.granted(), body)
    assert.same({ true, 1 }, { values[1], values[2] })
    assert.contains(values[3], "attempt to load a binary chunk")
  end)

  it("keeps the user's time zone", function()
    local project = packs.granted()
    project.env.TZ = "XXX-3"
    assert.same({ "03", false }, (packs.evaluate(project, 'return os.date("%H", 0), os.getenv "TZ" or false')))
  end)
end)

describe("the wall in the kernel, with io and os left in", function()
  local function without_lua_wall()
    local project = packs.granted()
    project.binary = project.binary .. "-one-wall"
    project.env.API_KEY = "private"
    project:write("file", "private")
    return project
  end

  it("lets a pack open no file, start no program and see no variable", function()
    local project = without_lua_wall()
    local body = [[local function refused(done, cause)
        return not done and (cause or ""):match "Operation not permitted" or false end
      local file = hook.project .. "/file"
      os.execute("touch " .. file .. "2")
      return refused(io.open(file)), refused(io.open(file .. "3", "w")),
        refused(os.remove(file)), refused(os.rename(file, file .. "4")),
        not io.popen "true", not io.tmpfile(), os.getenv "API_KEY" or false, io.read "a"]]
    local denied = "Operation not permitted"
    assert.same({ denied, denied, denied, denied, true, true, false, "" }, (packs.evaluate(project, body)))
    assert.same({ "file" }, support.list(project.root))
  end)

  it("still serves helpers, and checks them outside", function()
    local values = packs.evaluate(without_lua_wall(), 'return hook.state.session.set("a", 1), hook.fs.read "file"')
    assert.is_true(values[1])
    assert.contains(values[3], "lacks the grant `read`")
  end)
end)

describe("a pack's process #proc", function()
  -- Its writable memory and its descriptors, as they are while its last handler spins.
  local function snapshot(files)
    files["Stop/z.lua"] =
      support.handler 'hook.state.session.set("ready", 1) string.find(("a"):rep(60), ("a*"):rep(30) .. "b")'
    local project = packs.with(files, nil, {
      ["luahook.json"] = '{"options":{"token":"canary-option"}}',
      ["Stop.lua"] = support.handler 'print("canary" .. "-printed") return { systemMessage = "canary" .. "-reply" }',
    })
    project.env.API_KEY = "canary-variable"
    project:write("event", project:encode(testing.stop "in the event"))
    project:write(
      "dump.lua",
      [[local memory = assert(io.open(arg[1] .. "/mem"))
      memory:setvbuf "no"
      for line in io.lines(arg[1] .. "/maps") do
        local from, to = line:match "^(%x+)-(%x+) rw"
        if from and memory:seek("set", tonumber(from, 16)) then
          io.write(memory:read(tonumber(to, 16) - tonumber(from, 16)) or "")
        end
      end]]
    )
    local output = project:shell [["$LUAHOOK" run .claude/luahook <event >/dev/null & hook=$!
      for _ in $(seq 100); do grep -rqs ready ~/.local && break; sleep 0.05; done
      sleep 0.2
      for child in $(pgrep -P $hook --runstates R); do
        # The broker may be running too, but has no filter of its own.
        grep -qxF "$(grep Seccomp_filters /proc/$hook/status)" /proc/$child/status && continue
        ls /proc/$child/fd >&2; lua5.4 dump.lua /proc/$child
      done
      kill $hook; wait]]
    return output.stdout, output.stderr
  end

  -- Only root may read another process's memory everywhere, and ASan's is terabytes.
  local it_if_possible = not support.sanitized and os.execute 'test "$(id -u)" = 0' and it or pending
  for start, files in pairs {
    ["as first started"] = {},
    ["restarted after a crash"] = { ["Stop/a.lua"] = support.handler "os.exit()" },
  } do
    it_if_possible(start .. " holds no variable, option, reply or descriptor of the user's", function()
      local memory, descriptors = snapshot(files)
      assert.is_truthy(memory:find("in the event", 1, true))
      assert.is_nil(memory:match "canary%-%a+")
      assert.equal("0\n1\n2\n3\n4\n", descriptors)
    end)
  end

  it("does not run if the filter cannot be installed #strace", function()
    local project = packs.with { ["PreToolUse.lua"] = support.returning '"ran"' }
    local command =
      'strace -fqq -o /dev/null -e trace=prctl -e inject=prctl:error=EINVAL "$LUAHOOK" run .claude/luahook'
    local result = support.result(project:shell(command, project:encode(testing.bash "ls")))
    assert.asks(result, "the sandbox could not be closed")
    assert.is_nil(result.context)
  end)
end)
