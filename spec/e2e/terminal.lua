-- Interactive sessions of Claude Code, each in a tmux server of its own. A session is watched through its screen and
-- through what the scripted model has been sent. Every wait is for one of those to change, so load only slows it down.
local json = require "dkjson"
local support = require "spec.support"
local testing = require "luahook.testing"

local quote = testing.quote

local M = {}

local SESSION_SECONDS = 180
local WAIT_SECONDS = 90

local Session = {}
Session.__index = Session

local function output_of(command)
  local pipe <close> = assert(io.popen(command))
  return pipe:read "a"
end

-- A repository with these files committed, and a luahook binary that a session under any user can reach.
function M.project(files)
  local project = testing.project(files):repository()
  project:shell 'cp "$LUAHOOK" ~/../luahook'
  project.binary = project.home:gsub("home$", "luahook")
  return project
end

-- The client offers bypass mode to ordinary users only, so root hands such a session to `nobody`.
local function user_option(project, mode)
  if mode ~= "bypassPermissions" or output_of "id -u" ~= "0\n" then return "" end
  project:shell "chmod a+x ~/../.."
  return "--user nobody"
end

-- Starts a session with the prompt "Go", which the model answers with `steps`. Its HOME is the project's.
-- The options are `mode`, `folder` to start in, the client's `version`, and more `flags` as for a shell.
-- Keep the session in a `<close>` variable.
function M.start(project, steps, options)
  options = options or {}
  local mode = options.mode or "default"
  local work = project:path "~/.."
  local session = setmetatable({ project = project, work = work, turns = 1 }, Session)
  os.remove(work .. "/model.json")
  local command = {
    options.version and "REAL_CLIENT_VERSION=" .. options.version or "",
    "exec " .. quote(support.root .. "/spec/e2e/claude/terminal"),
    "--keep " .. quote(work),
    "--timeout " .. SESSION_SECONDS,
    user_option(project, mode),
    "--folder " .. quote(project:path(options.folder or ".")),
    quote(project.root),
    "''",
    quote(project:write(work .. "/steps.json", #steps == 0 and "[]" or json.encode(steps))),
    "-- Go --permission-mode " .. mode,
    options.flags or "",
  }
  -- The pane stays when the client exits, so that its last words can be shown.
  local start = "start-server \\; set -g remain-on-exit on \\; new-session -d -x 200 -y 100 sh -c "
  session:tmux(start .. quote(table.concat(command, " ")))
  return session
end

function Session:tmux(arguments)
  return output_of(("tmux -u -f /dev/null -S %s %s"):format(quote(self.work .. "/tmux"), arguments))
end

-- The text on the screen, with each run of empty lines cut to one.
function Session:screen() return (self:tmux("capture-pane -p"):gsub("\n\n\n+", "\n\n")) end

-- What the model has been sent so far: `told` is all the text, and `tools` has each call with its result's `text`.
function Session:model()
  local text = self.project:read(self.work .. "/model.json")
  return text and assert(json.decode(text)) or { requests = 0, turns_ended = 0, tools = {}, told = "" }
end

function Session:has_exited() return self:tmux "display-message -p '#{pane_dead}'" ~= "0\n" end

-- Waits until `check` gives a value, and returns that. Raises, showing the screen, if none comes.
function Session:wait_until(what, check)
  local deadline = os.time() + WAIT_SECONDS
  repeat
    local last_chance = self:has_exited() or os.time() > deadline
    local value = check()
    if value then return value end
    os.execute "sleep 0.1"
  until last_chance
  error(("Waited in vain for %s. The screen:\n%s"):format(what, self:screen()))
end

function Session:wait_for_text(text)
  self:wait_until(("%q"):format(text), function() return self:screen():find(text, 1, true) end)
end

-- Waits until the client has had a hook's answer to this event. A dialog is on the screen while PermissionRequest
-- hooks still run, so it proves nothing about them before that.
function Session:wait_for_hook(event)
  local pattern = "Hooks: " .. event .. "[^\n]* finished with status"
  local function has_finished() return (self.project:read(self.work .. "/debug.log") or ""):find(pattern) end
  self:wait_until("a " .. event .. " hook", has_finished)
end

-- Waits until the model has ended its turn, whatever the screen shows meanwhile.
function Session:wait_for_end()
  self:wait_until("the end of the turn", function() return self:model().turns_ended >= self.turns end)
end

-- The text of the open dialog, if there is one, on a single line: it is all that stands below the last solid rule.
function Session:dialog()
  local text = self:screen():match ".*──\n(.*)"
  if not text or not text:lower():find "esc to cancel" then return nil end
  return (text:gsub("│", ""):gsub("╌", ""):gsub("%s+", " "))
end

-- Waits until it is the user's move. Returns the dialog's text, or nil when the model has ended its turn.
function Session:wait()
  local dialog
  self:wait_until("a dialog or the end of the turn", function()
    dialog = self:dialog()
    return dialog or self:model().turns_ended >= self.turns
  end)
  return dialog
end

-- The same for a dialog that must come. The client ignores keys for a moment after it has opened one.
function Session:wait_to_answer()
  local dialog = assert(self:wait(), "The turn ended with no dialog.")
  os.execute "sleep 1"
  return dialog
end

-- Chooses the open dialog's option that reads `label`, such as "Yes" or "No", and waits until the dialog has gone.
function Session:answer(label)
  local dialog = self:wait_to_answer()
  local number = assert(dialog:match("(%d)%. " .. label .. " "), dialog)
  local requests = self:model().requests
  self:tmux("send-keys " .. number)
  self:wait_until(
    "the dialog to close",
    function() return self:dialog() ~= dialog or self:model().requests > requests end
  )
end

-- Answers No to the open dialog, with a comment for the model.
function Session:refuse_with(comment)
  self:wait_to_answer()
  self:tmux "send-keys Down"
  self:wait_for_text "❯ 2. No"
  self:tmux "send-keys Tab"
  self:wait_for_text "No, "
  self:tmux("send-keys -l " .. quote(comment))
  self:wait_for_text(comment)
  self:tmux "send-keys Enter"
end

-- Sends the next prompt, which the model answers with the steps that are left.
function Session:say(prompt)
  self.turns = self:model().turns_ended + 1
  self:tmux("send-keys -l " .. quote(prompt))
  self:wait_for_text(prompt)
  self:tmux "send-keys Enter"
end

-- Ends the client before the server, so that nothing still writes to the project afterwards.
function Session:__close()
  if not self:has_exited() then
    os.execute("kill -HUP " .. self:tmux "display-message -p '#{pane_pid}'")
    self:wait_until("the client to exit", function() return self:has_exited() end)
  end
  self:tmux "kill-server"
end

return M
