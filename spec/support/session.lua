-- Runs hooks as Claude Code does for a session that started in a given folder. It takes them from that folder's two
-- settings files, the local settings of the main checkout, and the user's, and runs identical entries once.
local json = require "dkjson"
local support = require "spec.support"
local testing = require "luahook.testing"

local M = {}

local function settings_files(project, start)
  local files =
    { start .. "/.claude/settings.json", start .. "/.claude/settings.local.json", "~/.claude/settings.json" }
  local command = "git -C %s rev-parse --path-format=absolute --git-common-dir"
  local main = project:shell(command:format(testing.quote(start))).stdout:match "^(.*)/%.git\n"
  files[#files + 1] = main and main .. "/.claude/settings.local.json"
  return files
end

local function command_line(entry, start)
  local words = { "CLAUDE_PROJECT_DIR=" .. testing.quote(start), testing.quote(entry.command) }
  for _, argument in ipairs(entry.args) do
    words[#words + 1] = testing.quote((argument:gsub("%${([%w_]+)}", { CLAUDE_PROJECT_DIR = start })))
  end
  return table.concat(words, " ")
end

-- The result of each hook that the event reaches.
function M.all(project, start, event)
  start = project:path(start):gsub("/%.$", "")
  event.cwd = start
  local results, seen = {}, {}
  for _, path in ipairs(settings_files(project, start)) do
    local hooks = json.decode(project:read(path) or "{}").hooks or {}
    for _, group in ipairs(hooks[event.hook_event_name] or {}) do
      for _, entry in ipairs(group.hooks) do
        local command = command_line(entry, start)
        if not seen[command] then
          seen[command] = true
          results[#results + 1] = support.result(project:shell(command, project:encode(event)))
        end
      end
    end
  end
  return results
end

-- The result of the only hook that the event reaches.
function M.send(project, start, event)
  local results = M.all(project, start, event)
  assert(#results == 1, #results .. " hooks ran")
  return results[1]
end

-- Adds a linked worktree beside the project, and returns its path.
function M.worktree(project)
  local path = project.outside .. "/worktree"
  project:git("worktree add -q " .. testing.quote(path))
  return path
end

-- Renames the project's folder.
function M.rename(project)
  local root = project.root .. " renamed"
  assert(os.rename(project.root, root))
  project.root, project.scripts, project.env.CLAUDE_PROJECT_DIR = root, root .. "/.claude/luahook", root
end

return M
