-- Follows the scripts of a composer.json.
local tasks = require "luahook.describe.tasks"

---@class luahook.describe.ComposerTask: luahook.describe.Task
---@field arguments string[]
---@field seen table<string, boolean>

---@param task luahook.describe.ComposerTask
---@param scripts table
---@param name string
local function add_script(task, scripts, name)
  if task.seen[name] then return end
  task.seen[name] = true
  local script = scripts[name]
  for _, line in ipairs(type(script) == "table" and script or { script }) do
    local text = tostring(line):gsub("^@php ", "php "):gsub("^@composer ", "composer ")
    local other, extra = text:match "^@(%S+)(.*)"
    if other and scripts[other] then
      add_script(task, scripts, other)
      task.incomplete = task.incomplete or extra ~= ""
    elseif other or text:find "^[%w_\\]+::[%w_]+$" then -- A setting, or a method of a PHP class.
      task.incomplete = true
    else
      task.steps[#task.steps + 1] = tasks.with_arguments(text, task.arguments)
    end
  end
end

---@param command luahook.Command
---@param call luahook.Inspection
---@param name string
---@param arguments string[]
return function(command, call, name, arguments)
  local file = command.folder and tasks.find_in(call, command.folder, "composer.json")
  local scripts = file and tasks.scripts_of(file) or {}
  if not file or not scripts[name] then return tasks.add_unread(call, name, arguments) end
  local task = { steps = {}, how = tasks.kind(name), arguments = arguments, seen = {} }
  add_script(task, scripts, name)
  if task.incomplete and arguments[1] then task.how = nil end
  tasks.follow(call, file, task)
end
