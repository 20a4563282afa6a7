-- Effects, approval, redaction, undo and their commands, each on a usual input and on one that is ten times larger.
local cli = require "spec.cli.support"
local json = require "dkjson"
local secrets = require "spec.secrets.support"
local support = require "spec.support"
local testing = require "luahook.testing"
local undo = require "spec.undo.support"

local SOURCE = support.read "host/json/scan.c"

local function with_starters(files)
  local project = support.hooks(nil, files):repository()
  undo.sh(project, ("cp -r %s/scripts/. .claude/luahook"):format(testing.quote(support.root)))
  return project
end

local function numbered(count, form)
  local items = {}
  for index = 1, count do
    items[index] = form:gsub("#", index)
  end
  return items
end

local function fill(project, count)
  for index = 1, count do
    project:write(("src/%d/%d.c"):format(index // 100, index), index .. SOURCE:sub(1, 2000))
  end
end

-- Each case has a title and its usual size. Its function returns a project, an event, and perhaps another command than
-- `luahook run`, as shell text.
local CASES = {
  {
    "A script of %d lines that the call names",
    50,
    function(count)
      local script = table.concat(numbered(count, "test -f src/#.c && cp src/#.c out/ || echo missing >> log"), "\n")
      return with_starters { ["build.sh"] = script }, testing.bash "sh build.sh"
    end,
  },
  {
    "make, in a Makefile of %d rules",
    50,
    function(count)
      local rules = table.concat(numbered(count, "part#: src/#.c\n\t$(CC) -o $@ $<\n"))
      return with_starters { Makefile = "test: part1\n\t./part1\n" .. rules }, testing.bash "make test"
    end,
  },
  {
    "pnpm -r, in %d packages",
    10,
    function(count)
      local files = { ["package.json"] = '{ "workspaces": ["apps/*"] }' }
      for _, path in ipairs(numbered(count, "apps/#/package.json")) do
        files[path] = '{ "scripts": { "build": "rm -rf dist && tsc" } }'
      end
      return with_starters(files), testing.bash "pnpm -r build"
    end,
  },
  {
    "Approving grep -r over %d files",
    1000,
    function(count)
      local project = with_starters()
      project:write(".claude/luahook/PreToolUse/approve.lua", support.read "examples/approve/PreToolUse.lua")
      fill(project, count)
      assert(project:run(testing.bash "grep -r main src").stdout:find "allow", "the call is not approved")
      return project, testing.bash "grep -r main src"
    end,
  },
  {
    "Asking before %d untracked files go, and saving them",
    100,
    function(count)
      local project = with_starters()
      fill(project, count)
      return project, testing.bash "rm -rf src"
    end,
  },
  {
    "Redacting %d KB of output",
    30,
    function(kilobytes)
      local output = SOURCE:rep(kilobytes):sub(1, kilobytes * 1024) .. secrets.KEY
      return with_starters { [".env"] = "API_KEY=" .. secrets.KEY }, testing.bash("make", output)
    end,
  },
  {
    "rm -r and undo, of %d files",
    1000,
    function(count)
      local project = undo.project()
      fill(project, count)
      undo.call(project, "rm -r src")
      undo.undo(project)
      return project, "", 'rm -r src && exec "$LUAHOOK" undo src'
    end,
  },
  {
    "undo --list, of %d calls",
    50,
    function(count)
      local project = undo.project()
      for index = 1, count do
        project:write("notes", "version " .. index)
        undo.call(project, "rm notes")
      end
      return project, "", 'exec "$LUAHOOK" undo --list'
    end,
  },
  {
    "why, after %d questions",
    50,
    function(count)
      local project = with_starters()
      for _, command in ipairs(numbered(count, "git push -f origin topic-#")) do
        project:run(testing.bash(command))
      end
      return project, "", 'exec "$LUAHOOK" why'
    end,
  },
  {
    "import and uninstall, of %d hooks",
    5,
    function(count)
      local hooks = {}
      for index, command in ipairs(numbered(count, "sh check-#.sh")) do
        hooks[index] = { type = "command", command = command }
      end
      local project = testing.project { [cli.LOCAL] = json.encode { hooks = { PreToolUse = { { hooks = hooks } } } } }
      return project, "", '"$LUAHOOK" import --yes && exec "$LUAHOOK" uninstall'
    end,
  },
}

local function time(bench, title, size, set_up)
  local project, event, script = set_up(size)
  local command = script and "/bin/sh " .. project:write("../timed.sh", script) or bench.run()
  return bench.race(title:format(size), project, event, 15, { bench.TRUE, { "luahook", command } })[2]
end

return function(bench)
  for _, case in ipairs(CASES) do
    local title, size, set_up = table.unpack(case)
    local usual = time(bench, title, size, set_up)
    bench.figure("ten times the input, in times the time", time(bench, title, 10 * size, set_up) / usual)
  end
end
