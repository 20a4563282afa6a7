-- Scratch projects that have the guard.
local support = require "spec.support"

local M = { STARTER = support.read "scripts/PreToolUse/guard.lua" }

-- `settings` is the Lua source of the handler's table.
function M.guarded(files, settings)
  local source = settings and 'return require("luahook.guard").handler ' .. settings or M.STARTER
  return support.hooks({ ["PreToolUse/guard.lua"] = source }, files)
end

-- A repository in which all of the files are committed.
function M.clean(files, settings) return M.guarded(files, settings):repository() end

-- A repository with changed and untracked files, a stash, unmerged branches and a merge under way.
-- `more` lists further files that have changes.
function M.with_work_to_lose(more)
  local tracked = { "a", "a.c", "package.json", "src/main.c", "src/gone.c", "src/app.js", ".claude/notes.md" }
  table.move(more or {}, 1, #(more or {}), #tracked + 1, tracked)
  local project = M.guarded()
  for _, path in ipairs(tracked) do
    project:write(path, "committed\n")
  end
  project:repository()
  project:git "checkout -q -b x && git commit -q --allow-empty -m Unmerged && git checkout -q -b y main"
  project:git "commit -q --allow-empty -m Another && git checkout -q -b b main && git commit -q --allow-empty -m Third"
  project:git "checkout -q main && echo stashed >> a && git stash -q && git rev-parse x > .git/MERGE_HEAD"
  for _, path in ipairs(tracked) do
    project:write(path, "changed\n")
  end
  for _, path in ipairs {
    "notes.txt",
    "sub/new.c",
    "data/rows.csv",
    "~/media/film.mkv",
    "~/.zshrc",
    "~/.bashrc",
    "~/.ssh/id_rsa",
  } do
    project:write(path, "the only copy\n")
  end
  project:write(".codex/hooks.json", '{ "command": "luahook run .claude/luahook" }')
  return project
end

function M.assert_stopped(result, rule)
  local assert = require("busted").assert
  assert.contains(result.reason, "(guard rule " .. rule .. ")")
  assert.is_true(result.decision == "ask" or result.decision == "deny")
end

return M
