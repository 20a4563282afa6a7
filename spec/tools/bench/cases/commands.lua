-- The commands other than `run`, on the starter scripts and on large input, beside a start of Node that does nothing.
local cli = require "spec.cli.support"
local json = require "dkjson"
local support = require "spec.support"
local testing = require "luahook.testing"

local STATE = "~/.local/state/luahook/"

local function set_up(scripts, files, events)
  scripts["luahook.json"] = '{"record": true}'
  local project = support.hooks(scripts, files):repository()
  cli.ok(project, "init")
  cli.ok(project, "new PreToolUse mine")
  for _ = 1, events do
    project:run(testing.bash "make && git status")
  end
  -- These change something, so each is timed together with what undoes it.
  project:write("register", '"$LUAHOOK" uninstall && "$LUAHOOK" init')
  project:write("new", '"$LUAHOOK" new Stop next && rm -r .claude/luahook/Stop/next*')
  return project
end

local function large_project()
  local scripts, rules = {}, {}
  for index = 1, 200 do
    scripts[("PreToolUse/%d.lua"):format(index)] = support.handler("", ('command = "tool-%d"'):format(index))
  end
  for index = 1, 20000 do
    rules[index] = ("Bash(tool-%d --with some --more words *)"):format(index)
  end
  local settings = json.encode({ permissions = { allow = rules } }, { indent = true })
  local project = set_up(scripts, { [cli.LOCAL] = settings }, 100)
  local lines = project:read(STATE .. "log.jsonl")
  for _, name in ipairs { "log.jsonl", "log.1.jsonl" } do
    project:write(STATE .. name, lines:rep((4 << 20) // #lines))
  end
  return project
end

return function(bench)
  local node = { "node, on an empty program", bench.program "node" .. " -e 0" }
  local function rows(at_most)
    local function row(arguments, limit) return { arguments, bench.luahook .. " " .. arguments, at_most = limit } end
    return {
      node,
      row("try -", at_most),
      row("check", at_most),
      row "init",
      { "uninstall and init, through sh", "/bin/sh register" },
      { "new and rm, through sh", "/bin/sh new" },
      row "log",
      row "log --verdict deny",
      row "log --summary",
      row "replay",
      row "test",
    }
  end
  bench.race("The starter scripts, and 10 events", set_up({}, {}, 10), testing.bash "git push -f", 50, rows(1))
  local title = "200 handlers, 1 MB settings, 8 MB log, 100 events"
  bench.race(title, large_project(), testing.write("a.txt", ("line\n"):rep(200000)), 5, rows())
end
