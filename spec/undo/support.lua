-- What the specs of undo share. They run their own commands for real, each inside a scratch project.
local cli = require "spec.cli.support"
local support = require "spec.support"
local testing = require "luahook.testing"

local M = { STORE = "~/.local/state/luahook/undo" }

-- A project with undo's starters and no guard. They lie outside it, so that they play no part in what is saved.
function M.project(files)
  local project = testing.project(files)
  project.scripts = project.home .. "/../scripts"
  project:shell(("cp -r %s/scripts %s"):format(testing.quote(support.root), testing.quote(project.scripts)))
  project:shell(("cd %s && rm -r SessionStart && find . -type f ! -name undo.lua -delete"):format(project.scripts))
  return project
end

function M.sh(project, command)
  local output = project:shell(command)
  assert(output.status == 0, command .. "\n" .. output.stdout .. output.stderr)
  return output.stdout
end

-- Sends an event, and fails if a handler does.
function M.send(project, event, options)
  local result = project:run(event, options)
  assert(not (result.stdout .. result.stderr):find "undo%.lua", result.stdout .. result.stderr)
  return result
end

function M.prompt(project) assert(M.send(project, testing.prompt "Go").stdout == "", "a prompt should be quiet") end

-- Only the event before a command, as when the user refuses it.
function M.announce(project, command) return M.send(project, testing.bash(command)) end

-- A whole call that nothing should ask about. Returns the answer to the event after it.
function M.call(project, command)
  local before = M.announce(project, command)
  assert(before.stdout == "", before.stdout)
  M.sh(project, command)
  return M.send(project, testing.bash(command, ""))
end

function M.undo(project, arguments) return cli.ok(project, "undo " .. (arguments or "")) end

function M.try(project, arguments) return cli.run(project, "undo " .. (arguments or "")) end

function M.list(project) return cli.json(project, "undo --list") end

-- The reason for each path that the latest record left out.
function M.left_out(project)
  local reasons = {}
  for _, item in ipairs(M.list(project).saved[1].left_out) do
    reasons[item.path:sub(#project.root + 2)] = item.reason
  end
  return reasons
end

-- The bytes in the store's data files.
function M.data_bytes(project) return tonumber(M.sh(project, "cat " .. M.STORE .. "/data/* 2>/dev/null | wc -c")) end

-- The kind, mode, time, link target, link count and content of all below a folder, less `.git`.
function M.tree(project, folder)
  local command =
    [[find %s -name .git -prune -o -type d -printf '%%p %%m %%T@\n' -o -printf '%%p %%y %%m %%T@ %%n %%l\n' |
    LC_ALL=C sort; find %s -name .git -prune -o -type f -exec cksum {} + | LC_ALL=C sort]]
  return M.sh(project, command:format(folder or ".", folder or "."))
end

return M
