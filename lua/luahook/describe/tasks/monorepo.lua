-- Follows what yarn, turbo, nx and lerna run in the packages that they pick.
local scripts = require "luahook.describe.tasks.package"
local words = require "luahook.describe.words"
local workspaces = require "luahook.describe.tasks.workspaces"

local M = {}

---Adds what the scripts do in the packages that the selectors pick. The tool may pick further ones, so the caller
---must still report the scripts as unread.
---@param command luahook.Command
---@param call luahook.Inspection
---@param selectors string[]
---@param names string[]
---@param arguments string[]
function M.follow(command, call, selectors, names, arguments)
  for _, file in ipairs(names[1] and workspaces.pick(command, call, selectors) or {}) do
    for _, name in ipairs(names) do
      scripts.follow_in(call, file, name, arguments)
    end
  end
end

---The same for yarn, which starts a program in a package that has no script of that name.
---@param command luahook.Command
---@param call luahook.Inspection
---@param selectors string[]
---@param name string
---@param arguments string[]
function M.follow_or_start(command, call, selectors, name, arguments)
  for _, file in ipairs(workspaces.pick(command, call, selectors)) do
    local is_script = scripts.follow_in(call, file, name, arguments)
    if not is_script and scripts.is_program(call, name) then
      scripts.run_in_each(call, { file }, words.command(name, arguments))
    end
  end
end

---Adds what a command does in the folder of each package that the selectors pick.
---@param command luahook.Command
---@param call luahook.Inspection
---@param selectors string[]
---@param given string[] A program and its arguments.
function M.run(command, call, selectors, given)
  scripts.run_in_each(call, workspaces.pick(command, call, selectors), given)
end

return M
