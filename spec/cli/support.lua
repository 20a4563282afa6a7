-- What the specs of the commands share.
local json = require "dkjson"
local support = require "spec.support"
local testing = require "luahook.testing"

local M = { LOCAL = ".claude/settings.local.json", SHARED = ".claude/settings.json", QUIET = "return function() end" }

-- Runs luahook in the project. The arguments are as for a shell.
function M.run(project, arguments, stdin) return project:shell('"$LUAHOOK" ' .. arguments, stdin) end

-- The same, for a command that must succeed.
function M.ok(project, arguments)
  local output = M.run(project, arguments)
  assert(output.status == 0, output.stdout .. output.stderr)
  return output.stdout
end

function M.json(project, arguments)
  local output = M.run(project, arguments .. " --json")
  return assert(json.decode(output.stdout), output.stdout .. output.stderr)
end

-- A project with only these scripts, registered.
function M.project(scripts, files)
  local project = support.hooks(scripts, files)
  M.ok(project, "init --no-starters")
  return project
end

function M.settings(project, path) return assert(json.decode(project:read(path or M.LOCAL))) end

-- The entries under an event.
function M.entries(project, event, path)
  local entries = {}
  for _, group in ipairs((M.settings(project, path).hooks or {})[event] or {}) do
    table.move(group.hooks, 1, #group.hooks, #entries + 1, entries)
  end
  return entries
end

-- Lets `change` alter the hooks of the local settings.
function M.edit(project, change)
  local settings = M.settings(project)
  change(settings.hooks, settings)
  project:write(M.LOCAL, json.encode(settings, { indent = true }))
end

-- Every file's name, inode, mode and content, in the project and the home folder.
function M.snapshot(project)
  local command = "find . %s -type f -exec ls -il {} + -exec cksum {} + | sort"
  return project:shell(command:format(testing.quote(project.home))).stdout
end

return M
