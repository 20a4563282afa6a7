-- The command line that starts luahook, for a client that has no list of arguments and hands one string to a shell.

local files = require "luahook.native.files"
local hook = require "luahook"
local lists = require "luahook.lists"

---@class luahook.cli.shell_form
local M = {}

-- These clients let a call run if luahook is missing or killed, and refuse it on this status.
local OR_REFUSE <const> = " || exit 2"
local REPOSITORY <const> = '"$(git rev-parse --show-toplevel)"'

---Gemini CLI fills in `$NAME` anywhere in its settings, even between single quotes, so no name may follow a `$`.
---@param word string
---@return string
local function quote(word) return (hook.shell.quote(word):gsub("%$", "$''")) end

---@param word string It may start with `${NAME}`.
---@return string
local function spell(word)
  local name, rest = word:match "^%${([%w_]+)}(.*)$"
  if not name then return quote(word) end
  return (name == "REPOSITORY" and REPOSITORY or '"${' .. name .. '}"') .. (rest == "" and "" or quote(rest))
end

---@param launch luahook.cli.Launch
---@return string
function M.command(launch)
  local words = lists.extend({ quote(launch.program) }, lists.map(launch.arguments, spell))
  return table.concat(words, " ") .. (launch.event.guards_call and not launch.async and OR_REFUSE or "")
end

---A team's way to name a directory where the client has no variable for the project, and may start in a subfolder.
---@param directory string
---@return string? spelling Nil outside a repository.
function M.from_repository(directory)
  local repository = files.repository(directory)
  local below = repository and hook.path.inside(repository.root, hook.path.real(directory))
  return below and "${REPOSITORY}/" .. below
end

---@param command string
---@param project string
---@return string command Without what `M.command` puts around luahook and its arguments.
function M.bare(command, project)
  if command:sub(-#OR_REFUSE) == OR_REFUSE then command = command:sub(1, -#OR_REFUSE - 1) end
  local first, last = command:find(REPOSITORY, 1, true)
  local repository = first and files.repository(project)
  return repository and command:sub(1, first - 1) .. hook.shell.quote(repository.root) .. command:sub(last + 1)
    or command
end

return M
