-- Follows the recipes of a justfile. It reads plain variables, parameters, aliases and dependencies. Anything else
-- leaves the task incomplete, so that it stays a `run` effect.
local tasks = require "luahook.describe.tasks"
local words = require "luahook.describe.words"

local DEEPEST_DEPENDENCY <const> = 100
local HARMLESS_ATTRIBUTES <const> = "private group doc no-exit-message confirm linux macos unix"

---@class luahook.describe.JustRecipe
---@field parameters string
---@field dependencies string
---@field lines string[]
---@field visited boolean?

---@class luahook.describe.Justfile
---@field task luahook.describe.Task
---@field variables table<string, string>
---@field aliases table<string, string>
---@field recipes table<string, luahook.describe.JustRecipe>
---@field first_recipe string?
---@field has_arguments boolean? Whether a recipe has been given some.
local Justfile = {}
Justfile.__index = Justfile

---@param expression string
---@param parameters table<string, string>
---@return string value "\0" unless it is a plain string or a variable.
function Justfile:evaluate(expression, parameters)
  for text in expression:gmatch "`([^`]+)`" do
    table.insert(self.task.steps, text)
  end
  local name = expression:match "^%s*([%w_-]+)%s*$"
  local literal = expression:match "^%s*'([^']*)'%s*$" or expression:match '^%s*"([^"\\]*)"%s*$'
  local value = literal or name and (parameters[name] or self.variables[name])
  if not value or value:find "\0" then self.task.incomplete = true end
  return value or "\0"
end

---@param line string One that is not indented.
---@return luahook.describe.JustRecipe? recipe The one that it opens.
function Justfile:read_statement(line)
  local alias, original = line:match "^alias%s+([%w_-]+)%s*:=%s*([%w_-]+)"
  local variable, expression = line:match "^([%w_-]+)%s*:=(.*)"
  local name, parameters, dependencies = line:match "^@?([%a_][%w_-]*)([^:]*):([^#]*)"
  if alias then
    self.aliases[alias] = original
  elseif variable then
    self.variables[variable] = self:evaluate(expression, {})
  elseif name and not dependencies:find "^=" then
    -- A recipe may be written once for each system, and then all versions count.
    self.recipes[name] = self.recipes[name] or { parameters = parameters, dependencies = "", lines = {} }
    self.recipes[name].dependencies = self.recipes[name].dependencies .. " " .. dependencies
    self.first_recipe = self.first_recipe or name
    return self.recipes[name]
  elseif not words.among(line:match "^%[([%w-]+)[^,]*$" or "", HARMLESS_ATTRIBUTES) then
    self.task.incomplete = true
  end
end

---@param text string
function Justfile:read(text)
  local recipe
  for line in text:gsub("\\\n", " "):gmatch "[^\n]+" do
    local body = line:match "^%s+(.*)"
    if body and recipe then
      if body ~= "" then table.insert(recipe.lines, body) end
    elseif not line:find "^%s*#" and line:find "%S" then
      recipe = self:read_statement(line)
    end
  end
end

---@param recipe luahook.describe.JustRecipe
---@param arguments string[] Loses those that the recipe takes.
---@return table<string, string> parameters
function Justfile:take_parameters(recipe, arguments)
  local parameters = {}
  if recipe.parameters:find "%$" then self.task.incomplete = true end -- It goes into the environment.
  for mark, name, default in recipe.parameters:gmatch "([*+]?)%$?([%a_][%w_-]*)=?(%S*)" do
    local taken = { table.remove(arguments, 1) }
    while mark ~= "" and arguments[1] do
      taken[#taken + 1] = table.remove(arguments, 1)
    end
    if taken[1] then self.has_arguments = true end
    local uses_default = not taken[1] and default ~= ""
    parameters[name] = uses_default and self:evaluate(default, {}) or table.concat(taken, " ")
  end
  return parameters
end

---@param recipe luahook.describe.JustRecipe
---@param parameters table<string, string>
function Justfile:add_lines(recipe, parameters)
  local lines = {}
  for index, line in ipairs(recipe.lines) do
    lines[index] = line:gsub("{{([^{}]*)}}", function(expression) return self:evaluate(expression, parameters) end)
    if lines[index]:find "{{" then self.task.incomplete = true end
  end
  if not (lines[1] or ""):find "^#!" then
    for _, line in ipairs(lines) do
      table.insert(self.task.steps, (line:gsub("^[@-]+", "")))
    end
  elseif tasks.is_shell_script(lines[1]) then
    table.insert(self.task.steps, table.concat(lines, "\n"))
  else
    self.task.incomplete = true
  end
end

---@param name string
---@param arguments string[] Loses those that the recipe takes.
---@param depth integer
function Justfile:visit(name, arguments, depth)
  local recipe = self.recipes[self.aliases[name] or name]
  if not recipe or depth > DEEPEST_DEPENDENCY then
    self.task.incomplete = true
    return
  end
  local parameters = self:take_parameters(recipe, arguments)
  if recipe.visited then
    self.task.incomplete = self.task.incomplete or next(parameters) ~= nil -- It runs again with other arguments.
    return
  end
  recipe.visited = true
  local plain = recipe.dependencies:gsub("%(%s*([%w_-]+)%f[^%w_-][^()]*%)", function(dependency)
    self:visit(dependency, { "\0" }, depth + 1)
    self.task.incomplete = true
    return ""
  end)
  for dependency in plain:gmatch "[^%s&]+" do
    self:visit(dependency, {}, depth + 1)
  end
  self:add_lines(recipe, parameters)
end

---@param command luahook.Command
---@param call luahook.Inspection
return function(command, call)
  local arguments = words.from(call.arguments, 1)
  local is_elsewhere = command:flag("-f", "--justfile", "-d", "--working-directory") or (arguments[1] or ""):find "[/=]"
  local file = not is_elsewhere and tasks.find_nearest(command, call, "justfile Justfile .justfile JUSTFILE")
  if not file then
    local name = table.remove(arguments, 1) or ""
    return tasks.add_unread(call, is_elsewhere and "" or name, arguments)
  end
  local task, names = { steps = {} }, {}
  local justfile = setmetatable({ task = task, variables = {}, aliases = {}, recipes = {} }, Justfile)
  justfile:read(file.text)
  arguments[1] = arguments[1] or justfile.first_recipe
  while arguments[1] do
    names[#names + 1] = table.remove(arguments, 1)
    justfile:visit(names[#names], arguments, 1)
  end
  local has_unseen_arguments = justfile.has_arguments and task.incomplete and call.arguments[2]
  task.how = not has_unseen_arguments and tasks.kind_of_all(names) or nil
  if justfile.has_arguments then task.arguments = words.from(call.arguments, 2) end
  tasks.follow(call, file, task)
end
