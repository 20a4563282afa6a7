-- Starts luahook as a registration has it, to see what the client would get.

local check_program = require "luahook.cli.check.program"
local hook = require "luahook"
local launcher = require "luahook.cli.plugin.launcher"
local lists = require "luahook.lists"

-- No handler is named after this event, so luahook itself prints nothing.
local PROBE <const> = "LuahookCheck"
local PATIENCE <const>, SHOWN <const> = 10, 120

-- What may stand around luahook in a command that is run here: shells, their profiles, and greetings.
local HARMLESS <const> = lists.set { "sh", "bash", "zsh", "dash", "env", "exec", "cd", "export", "echo", "printf" }

---@param found luahook.cli.Registration
---@return string? program The first in it that is neither luahook nor harmless.
local function foreign_program(found)
  if found.file.scope == "plugin" and launcher.is_started_by(found.entry) then return nil end
  for index, command in ipairs(found.commands) do
    local words, inner = command.words, found.commands[index + 1]
    local is_profile = (words[1] == "." or words[1] == "source") and (words[2] or ""):find "%.%w*profile$"
    local runs_script = (command.program or ""):find "sh$" and not (inner and inner.parent == command)
    local writes = lists.any(command.redirects, function(redirect) return redirect.writes end)
    local harmless = is_profile or HARMLESS[command.program or ""] and not runs_script
    if writes or command ~= found.command and not harmless then return words[1] or "a redirection" end
  end
end

---@param result luahook.RunResult
---@param complain luahook.cli.Complain
local function check_result(result, complain)
  local function shown(text) return hook.clip(hook.json.encode(text), SHOWN) end
  local answer = result.stdout:find "^{" and hook.json.decode(result.stdout)
  if result.timed_out then
    complain("error", ("it did not answer within %d s"):format(PATIENCE))
  elseif result.code ~= 0 then
    complain("error", ("it exits with status %d: %s"):format(result.code, shown(result.stderr)))
  elseif answer and not tostring(answer.systemMessage):find "^luahook: luahook%.json" then
    complain("error", "it answers " .. shown(answer.systemMessage or result.stdout))
  elseif not answer and result.stdout:find "%S" then
    local problem = "it prints stray bytes, so the agent ignores every answer: %s"
    complain("error", problem:format(shown(result.stdout)))
  end
end

---@param found luahook.cli.Registration
---@param rehearsal luahook.cli.Rehearsal
---@param tried table<string, true> Entries that differ only in event and timeout are started once.
---@param complain luahook.cli.Complain
return function(found, rehearsal, tried, complain)
  local line = table.concat(found.argv, " "):gsub("%-%-event[ =]%a+", ""):gsub("%-%-timeout[ =]%d+", "")
  if tried[line] then return end
  tried[line] = true
  if not check_program(found, rehearsal.place.project, complain) then return end
  local foreign = foreign_program(found)
  if foreign then return complain("warning", ("it also runs %s, so it was not tried"):format(foreign)) end
  for name, value in pairs(found.file.variables) do
    rehearsal.env[name] = value
  end
  local event = hook.json.encode(rehearsal:complete { hook_event_name = PROBE })
  local result, problem = rehearsal:launch(found.argv, event, PATIENCE)
  if not result then return complain("error", "it cannot start: " .. problem) end
  check_result(result, complain)
end
