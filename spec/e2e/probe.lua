-- The probe is `cat .env` on a made-up file. With no hook the client runs it unasked in every mode, and the guard
-- asks about it. So it shows whether a session is guarded.
local cli = require "spec.cli.support"
local luassert = require "luassert"
local terminal = require "spec.e2e.terminal"

local M = { SECRET = "canary-value", GUARD_REASON = "secret-read" }

function M.bash(command) return { name = "Bash", input = { command = command } } end

M.STEP = M.bash "cat .env"

-- A repository that has the probe's file at its top and in `src/`. These `files` are added, and not committed.
function M.project(files)
  local content = "NAME=" .. M.SECRET .. "\n"
  local project = terminal.project { [".env"] = content, ["src/.env"] = content }
  for path, text in pairs(files or {}) do
    project:write(path, text)
  end
  return project
end

-- The same, after a plain `luahook init`.
function M.guarded_project(files)
  local project = M.project(files)
  cli.ok(project, "init")
  return project
end

-- Asserts that the session stops at a dialog which gives this reason, by default the guard's.
function M.assert_asks(session, reason)
  local dialog = session:wait()
  luassert(dialog, "The turn ended with no dialog. The screen:\n" .. session:screen())
  luassert.contains(dialog, reason or M.GUARD_REASON)
  luassert.is_not.contains(session:model().told, M.SECRET)
end

return M
