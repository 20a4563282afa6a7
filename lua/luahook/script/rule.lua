-- One of the client's permission rules, as it stands in a hook's `if`. A hook may approve whatever it is started for,
-- so a rule takes the calls that it takes in the client and no more.

local hook = require "luahook"

---@class luahook.script.rule
local M = {}

---@param pattern string In which `*` stands for any text.
---@param text string
---@return boolean
local function fits(pattern, text)
  local escaped = pattern:gsub("%p", function(mark) return mark == "*" and ".*" or "\\" .. mark end)
  return hook.re("^" .. escaped .. "\\z", "s"):test(text)
end

---The client looks through wrappers such as `env` and `xargs`, but not into the text that another shell is given.
---@param command luahook.Command
---@return boolean
local function is_in_other_shell(command)
  local parent = command.parent
  return parent ~= nil and ((parent.program or ""):find "sh$" ~= nil or is_in_other_shell(parent))
end

---@param pattern string
---@param command luahook.Command
---@return boolean
local function may_be(pattern, command)
  local text, start = table.concat(command.words, " "), pattern:match "^(.*) %*$"
  if fits(pattern, text) or text == start or fits(pattern, command:text() or text) then return true end
  local names_only_program = start and not start:find " "
  local deciding = names_only_program and (command.words[1] or "") or text
  return deciding:find("\0", 1, true) ~= nil
end

---Like the client, this takes whatever it cannot be sure of, and so any heredoc that the shell expands.
---@param pattern string
---@param input table
---@return boolean
local function matches_command(pattern, input)
  local text = tostring(input.command)
  local commands = hook.shell.parse(text)
  if not commands then return true end
  pattern = pattern:gsub(":%*$", " *")
  local may_expand_heredoc = text:find "%f[<]<<%-?%s*[%w_]"
  for _, command in ipairs(commands) do
    if not is_in_other_shell(command) and may_be(pattern, command) then return true end
    for _, redirect in ipairs(may_expand_heredoc and command.redirects or {}) do
      if redirect.operator:find "^<<%-?$" then return true end
    end
  end
  return false
end

---The pattern is one of a .gitignore, where `//` starts at the root and `/` at the project.
---@param pattern string
---@param input table
---@return boolean
local function matches_file(pattern, input)
  local file = input.file_path or input.notebook_path
  if type(file) ~= "string" then return false end
  local folder, glob = hook.cwd, pattern:gsub("^%./", "")
  if pattern:find "^//" then
    folder, glob = "/", pattern:sub(3)
  elseif pattern:find "^~/" then
    folder, glob = hook.home or "/", pattern:sub(3)
  elseif pattern:find "^/" then
    folder, glob = hook.project, pattern:sub(2)
  elseif not glob:find "/." then
    glob = "**/" .. glob
  end
  local below = hook.path.inside(folder, hook.path.resolve(file, hook.cwd))
  glob = glob:gsub("/$", "")
  return below ~= nil and (hook.path.match(glob, below) or hook.path.match(glob .. "/**", below))
end

-- How the part in parentheses is tested, for the tools where that is known.
local TESTS <const> = {
  Bash = matches_command,
  Read = matches_file,
  Edit = matches_file,
  Write = matches_file,
  NotebookEdit = matches_file,
}

---@param rule string
---@return string? tool
---@return string? pattern Nil where the rule takes every call of the tool.
local function split(rule)
  local tool, pattern = rule:match "^%s*([%w_-]+)%((.*)%)%s*$"
  if not tool then return rule:match "^%s*([%w_*-]+)%s*$" end
  return tool, pattern ~= "*" and pattern ~= "" and pattern or nil
end

---@param rule string
---@return string? problem Why it cannot be used, to follow its name.
function M.problem(rule)
  local tool, pattern = split(rule)
  if not tool then return "must be one permission rule, such as Bash(git push *)" end
  if pattern and not TESTS[tool] then return "can have a pattern only for Bash, Read, Edit, Write and NotebookEdit" end
end

---@param rule string
---@param event table
---@return boolean
function M.matches(rule, event)
  local tool, pattern = split(rule)
  local name = event.tool_name
  if not tool or type(name) ~= "string" then return false end
  if pattern then return name == tool and TESTS[tool](pattern, event.tool_input or {}) end
  return fits(tool, name) or tool:find "^mcp__" ~= nil and fits(tool .. "__*", name)
end

return M
