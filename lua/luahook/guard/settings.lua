-- What a user has set for a rule: another verdict, or exceptions. A setting is read only when its rule has found
-- something, and one that is mistaken is reported and leaves the rule as it is.
local hook = require "luahook"

---It covers an effect that matches each of the keys that it has.
---@class luahook.guard.Exception
---@field path string|string[]|nil Globs that start at the project, at `~/` or at `/`.
---@field command string|string[]|nil Whole commands, in which `*` stands for any part of one word.

---@class luahook.guard.Setting
---@field verdict luahook.guard.Verdict?
---@field except luahook.guard.Exception|luahook.guard.Exception[]|nil

---@alias luahook.guard.Settings table<string, luahook.guard.Verdict|luahook.guard.Setting>

local VERDICTS <const> = { deny = true, ask = true, off = true }

---@class luahook.guard.settings
local M = {}

---@param value any One item, or a list of them.
---@return any[]
local function as_list(value) return type(value) == "table" and value[1] ~= nil and value or { value } end

---@param exception any
---@return boolean
local function is_exception(exception)
  if type(exception) ~= "table" or not next(exception) then return false end
  for key, value in pairs(exception) do
    if key ~= "path" and key ~= "command" then return false end
    for _, item in ipairs(as_list(value)) do
      if type(item) ~= "string" then return false end
    end
  end
  return true
end

---A glob may start with a link, as /tmp is one on macOS.
---@param glob string
---@param path string
---@return boolean
local function path_matches(glob, path)
  local plain = glob:match "^[^*?[{\\]*/" or ""
  local below = hook.path.inside(hook.path.real(plain == "" and hook.project or plain), path)
  local rest = glob:sub(#plain + 1)
  if not below or rest == "" or rest == "**" then return below ~= nil end
  return hook.path.match(rest, below) or hook.path.match(rest, below .. "/")
end

---@param text string
---@param command luahook.Command
---@return boolean
local function is_same_command(text, command)
  if command:text() == text then return true end
  local parsed = hook.shell.parse(text)
  local words = parsed and parsed[1] and parsed[1].words or {}
  for index, word in ipairs(words) do
    local pattern = "^" .. word:gsub("%p", "%%%0"):gsub("%%%*", ".*") .. "$"
    local given = command.words[index]
    if not given or given:find "\0" or not given:find(pattern) then return false end
  end
  return #words > 0 and #words == #command.words
end

---An exception for `npm run clean` covers the commands of that script too.
---@param text string
---@param command luahook.Command?
---@return boolean
local function command_matches(text, command)
  while command and not is_same_command(text, command) do
    command = command.parent
  end
  return command ~= nil
end

---@param wanted string|string[]|nil
---@param given any
---@param matches fun(wanted: string, given: any): boolean
---@return boolean
local function any_matches(wanted, given, matches)
  for _, each in ipairs(given and as_list(wanted) or {}) do
    if matches(each, given) then return true end
  end
  return wanted == nil
end

---@param setting any
---@return luahook.guard.Verdict?
function M.verdict(setting)
  local verdict = type(setting) == "table" and setting.verdict or setting
  return VERDICTS[verdict] and verdict or nil
end

---Whether the rule is off, or has an exception that covers the finding.
---@param setting luahook.guard.Verdict|luahook.guard.Setting
---@param finding luahook.guard.Finding
---@return boolean
function M.excuses(setting, finding)
  if M.verdict(setting) == "off" then return true end
  for _, exception in ipairs(as_list(type(setting) == "table" and setting.except)) do
    local covers = is_exception(exception)
      and any_matches(exception.path, finding.path, path_matches)
      and any_matches(exception.command, finding.command, command_matches)
    if covers then return true end
  end
  return false
end

---@param setting any
---@return string?
local function mistake_in(setting)
  for key, value in pairs(type(setting) == "table" and setting or { verdict = setting }) do
    if key ~= "verdict" and key ~= "except" then return ("has the key `%s`; use `verdict` or `except`"):format(key) end
    if key == "verdict" and not VERDICTS[value] then
      return ('is set to `%s`; use "deny", "ask" or "off"'):format(value)
    end
    for _, exception in ipairs(key == "except" and as_list(value) or {}) do
      if not is_exception(exception) then
        return 'has an exception that is ignored; write { path = "GLOB" } or { command = "COMMAND" }'
      end
    end
  end
end

---What is wrong with the settings, as sentences.
---@param settings table
---@return string[]
function M.problems(settings)
  local by_id, problems = require("luahook.guard.rules").by_id, {}
  for id, setting in pairs(settings) do
    local mistake = mistake_in(setting)
    if not by_id[id] then
      table.insert(problems, ("the guard has no rule `%s`, so that setting is ignored; correct its id"):format(id))
    elseif mistake then
      table.insert(problems, ("guard rule `%s` %s"):format(id, mistake))
    end
  end
  table.sort(problems)
  return problems
end

---A command that is known only at run time has no text, so the one that starts it stands for it.
---@param command luahook.Command|string|nil
---@return string?
local function written_text(command)
  if not command or type(command) == "string" then return command end
  local text = command:text()
  if text and not text:find "\0" then return text end
  return written_text(command.parent)
end

---@param value string|string[]
---@return string source
local function as_lua(value)
  if type(value) == "string" then return (("%q"):format(value):gsub("\n", "n")) end
  return ("{ %s }"):format(table.concat(require("luahook.lists").map(value, as_lua), ", "))
end

---@param exception { path: string|string[]|nil, command: string|string[]|nil }
---@return string source
local function exception_as_lua(exception)
  local fields = {}
  if exception.path then table.insert(fields, "path = " .. as_lua(exception.path)) end
  if exception.command then table.insert(fields, "command = " .. as_lua(exception.command)) end
  return ("{ %s }"):format(table.concat(fields, ", "))
end

---It names the path if there is one, else the command.
---@param finding luahook.guard.Finding
---@return table? exception
local function exception_for(finding)
  if finding.path then
    local below = hook.path.inside(hook.path.real(hook.project), finding.path)
    local glob = (below ~= "" and below or finding.path):gsub("[][*?{}\\]", "\\%0")
    return { path = glob }
  end
  local command = written_text(finding.command)
  return command and { command = command }
end

---The line of a guard's settings that would let these findings of one rule pass. It keeps the rule's verdict and its
---other exceptions, since it takes the place of their line. Where a finding has neither a path nor a command, it
---switches the rule off.
---@param setting any The rule's present one.
---@param ... luahook.guard.Finding
---@return string
function M.exception_line(setting, ...)
  local rule, exceptions = (...).rule, {}
  for _, exception in ipairs(as_list(type(setting) == "table" and setting.except)) do
    if is_exception(exception) then table.insert(exceptions, exception_as_lua(exception)) end
  end
  for _, finding in ipairs { ... } do
    local exception = exception_for(finding)
    if not exception then return ('[%q] = "off",'):format(rule) end
    table.insert(exceptions, exception_as_lua(exception))
  end
  exceptions = require("luahook.lists").unique(exceptions)
  local list = exceptions[2] and ("{ %s }"):format(table.concat(exceptions, ", ")) or exceptions[1]
  local verdict = M.verdict(setting) and ("verdict = %q, "):format(M.verdict(setting)) or ""
  return ("[%q] = { %sexcept = %s },"):format(rule, verdict, list)
end

return M
