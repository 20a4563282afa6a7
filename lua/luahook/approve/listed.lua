-- The commands that the user has added. An entry covers a command that is written with exactly its words, and all that
-- the command does. It never covers what the shell does around the command.
local hook = require "luahook"

local M = {}

---@param call luahook.approve.Call
---@param command luahook.Command
---@return boolean
local function is_plain(call, command)
  if command.unknown or command.globs or command.remote or next(command.assignments or {}) then return false end
  for _, redirect in ipairs(command.redirects or {}) do
    if (redirect.reads or redirect.writes) and redirect.target ~= "/dev/null" then return false end
  end
  for _, folder in ipairs { command.folder or "/", command.fallback_folder } do
    if not hook.path.inside(call.project, hook.path.real(folder)) then return false end
  end
  return true
end

---An option can point a program at other code, so `*` takes only words that would do as paths to read.
---@param call luahook.approve.Call
---@param command luahook.Command
---@param word string
---@return boolean
local function is_free_operand(call, command, word)
  if word:find "^[-+@]" or word:find "[=:]" or ("/" .. word .. "/"):find "/%.%./" then return false end
  return not call:judge_file_read { kind = "read", path = command:path(word) }
end

---@param call luahook.approve.Call
---@param command luahook.Command
---@param entry string
---@return boolean
local function matches(call, command, entry)
  local wanted = {}
  for word in entry:gmatch "%S+" do
    wanted[#wanted + 1] = word
  end
  local takes_more = wanted[#wanted] == "*" and table.remove(wanted)
  for position = 1, math.max(#wanted, #command.words) do
    local word = command.words[position]
    local is_free = position > #wanted and takes_more and is_free_operand(call, command, word)
    if word ~= wanted[position] and not is_free then return false end
  end
  return true
end

---@param call luahook.approve.Call
---@param effect luahook.Effect
---@return boolean
function M.covers(call, effect)
  local command = effect.command
  while command do
    for _, entry in ipairs(call.options.commands) do
      if matches(call, command, entry) and is_plain(call, command) then return true end
    end
    command = command.parent
  end
  return false
end

return M
