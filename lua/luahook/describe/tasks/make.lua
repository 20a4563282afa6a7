-- Follows the recipes that a call of make reaches. It reads plain rules, variables and includes. Anything else, such
-- as a pattern rule or a condition, leaves the task incomplete, so that it stays a `run` effect.
local new_variables = require "luahook.describe.tasks.make_variables"
local tasks = require "luahook.describe.tasks"
local words = require "luahook.describe.words"

local MOST_INCLUDES <const> = 16
local MOST_TARGETS_OF_RULE <const> = 64
local DEEPEST_PREREQUISITE <const> = 100

---Special targets that change nothing about what is run.
local HARMLESS_TARGETS <const> = ".PHONY .SILENT .SUFFIXES .NOTPARALLEL .DELETE_ON_ERROR .PRECIOUS .SECONDARY"

---@class luahook.describe.MakeRule
---@field prerequisites string[]
---@field recipe string[]
---@field visited boolean?

---@class luahook.describe.Makefile
---@field call luahook.Inspection
---@field task luahook.describe.Task
---@field variables luahook.describe.MakeVariables
---@field rules table<string, luahook.describe.MakeRule>
---@field phony table<string, boolean>
---@field files string[] The names of the files that were asked for.
---@field first_target string?
---@field open_rules luahook.describe.MakeRule[] Those to which a line of recipe now belongs.
---@field open_conditions integer
local Makefile = {}
Makefile.__index = Makefile

---@param text string
---@return string[]
local function split(text)
  local list = {}
  for word in text:gmatch "%S+" do
    list[#list + 1] = word
  end
  return list
end

---@param line string
function Makefile:add_recipe_line(line)
  for _, rule in ipairs(self.open_rules) do
    table.insert(rule.recipe, line)
  end
end

---@param target string
---@param prerequisites string[]
function Makefile:add_rule(target, prerequisites)
  local is_special = target:find "^%.[%w_.]+$" or target:find "[%%\0]"
  if is_special and not words.among(target, HARMLESS_TARGETS) then self.task.incomplete = true end
  if not is_special then self.first_target = self.first_target or target end
  local rule = self.rules[target] or { prerequisites = {}, recipe = {} }
  self.rules[target] = rule
  table.insert(self.open_rules, rule)
  for _, name in ipairs(prerequisites) do
    if target == ".PHONY" then self.phony[name] = true end
    if name ~= "|" then table.insert(rule.prerequisites, name) end
  end
end

---@param line string
function Makefile:read_rule(line)
  local head, recipe = line:match "^([^;]*);(.*)"
  local targets, prerequisites = self.variables:expand(head or line):match "^([^:]*)::?(.*)"
  self.open_rules = {}
  if not targets or prerequisites:find "[:=]" then self.task.incomplete = true end
  if not targets then return end
  local own_variable = prerequisites:match "%f[%w_.-]([%w_.-]+) *[:+?]?="
  if own_variable then return self.variables:assign(own_variable, "", "\0") end
  local names, needed = split(targets), split(prerequisites)
  if #names > MOST_TARGETS_OF_RULE then self.task.incomplete = true end
  for index = 1, math.min(#names, MOST_TARGETS_OF_RULE) do
    self:add_rule(names[index], needed)
  end
  if recipe then self:add_recipe_line(recipe) end
end

---@param names string
function Makefile:include(names)
  for name in self.variables:expand(names):gmatch "%S+" do
    table.insert(self.files, name)
    -- The values in a file such as .env must not find their way into effects.
    local may_read = #self.files <= MOST_INCLUDES and not name:find "%.env" and not name:find "secret"
    local text = may_read and self.call:read_file(name)
    if text then
      self.call:add("read:code", name)
      self:read((text:gsub("\r\n", "\n")))
    else
      self.task.incomplete = true
      self.variables.has_unread_file = true
    end
  end
end

---@param line string
---@return boolean is_assignment
function Makefile:read_assignment(line)
  local name, operator, text = line:match "^([^%s:=+?!]+)%s*([:+?!]*)=%s*(.*)"
  if not name then return false end
  local changes_shell = name == "SHELL" and not text:find "^[%w/ ]*%f[%w]b?a?sh%s*$"
  local changes_make = name:find "^[.$]" and name ~= ".DEFAULT_GOAL" or name:find "^MAKE"
  if changes_shell or changes_make or self.variables:is_in_environment(name) and name ~= "SHELL" then
    self.task.incomplete = true
  end
  self.variables:assign(name, operator, text)
  if self.open_conditions > 0 then self.variables:assign(name, "", "\0") end
  return true
end

---@param line string One that is no part of a recipe, without its comment and the spaces before it.
function Makefile:read_statement(line)
  if self:read_assignment(line) then return end
  local keyword, rest = line:match "^([%a-]+)%s+(.*)"
  keyword = keyword or line
  if words.among(keyword, "include -include sinclude") then return self:include(rest or "") end
  if not words.among(keyword, "ifeq ifneq ifdef ifndef else endif export unexport override") then
    return self:read_rule(line)
  end
  self.task.incomplete = true
  if keyword == "endif" then
    self.open_conditions = self.open_conditions - 1
  elseif keyword:find "^if" then
    self.open_conditions = self.open_conditions + 1
    self.variables:expand(rest or "") -- A condition may call the shell.
  else
    self:read_assignment(rest or "")
  end
end

---@param text string
function Makefile:read(text)
  local in_definition = false
  for line in text:gsub("\\\n\t?", " "):gmatch "[^\n]+" do
    local defined = line:match "^define%s+([^%s=]+)"
    if in_definition then
      in_definition = not line:find "^%s*endef"
    elseif defined then
      in_definition, self.task.incomplete = true, true
      self.variables:assign(defined, "", "\0")
    elseif line:find "^\t" and self.open_rules[1] then
      self:add_recipe_line(line)
    else
      local statement = line:match "^%s*([^#]*)"
      if line:find("\\#", 1, true) or statement:find ";" and line:find "#" then self.task.incomplete = true end
      if statement ~= "" then self:read_statement(statement) end
    end
  end
end

---Adds the commands that make a target, after those of its prerequisites.
---@param target string
---@param depth integer
function Makefile:visit(target, depth)
  local rule = self.rules[target]
  local may_use_implicit_rule = not self.phony[target] and not (rule and rule.recipe[1])
  if may_use_implicit_rule or depth > DEEPEST_PREREQUISITE then self.task.incomplete = true end
  if not rule or rule.visited or depth > DEEPEST_PREREQUISITE then return end
  rule.visited = true
  for _, prerequisite in ipairs(rule.prerequisites) do
    self:visit(prerequisite, depth + 1)
  end
  local all = table.concat(rule.prerequisites, " ")
  self.variables.automatic = { ["@"] = target, ["<"] = rule.prerequisites[1] or "", ["^"] = all }
  for _, line in ipairs(rule.recipe) do
    local text = self.variables:expand(line):gsub("^[%s@+-]+", "")
    table.insert(self.task.steps, text)
  end
end

---@param command luahook.Command
---@param call luahook.Inspection
---@return luahook.describe.TaskFile?
local function find_makefile(command, call)
  local named = command:value("-f", "--file", "--makefile")
  if not command.folder then return nil end
  if not named then return tasks.find_in(call, command.folder, "GNUmakefile Makefile makefile") end
  local text = call:read_file(named)
  return text and { path = named, folder = command.folder, text = (text:gsub("\r\n", "\n")) }
end

---Sorts the operands into goals and variables.
---@param command luahook.Command
---@param call luahook.Inspection
---@param variables luahook.describe.MakeVariables
---@return string[] goals
local function read_operands(command, call, variables)
  local goals = {}
  for _, operand in ipairs(call.arguments) do
    local name, operator, value = operand:match "^([^=:+?!]*)%f[=:+?!]([^=]*)=(.*)"
    if name then
      call:add("unknown:variable", name)
      variables:assign(name, operator, value)
      variables.fixed[name] = true
    elseif not (operand:find "^%d+$" and command:flag("-j", "--jobs", "-l")) then
      goals[#goals + 1] = operand
    end
  end
  return goals
end

---@param command luahook.Command
---@param call luahook.Inspection
return function(command, call)
  local task = { steps = {} }
  local variables = new_variables(command, task)
  local goals = read_operands(command, call, variables)
  local file = find_makefile(command, call)
  if not file then return tasks.add_run(call, tasks.kind_of_all(goals[1] and goals or { "all" })) end
  local makefile = setmetatable({
    call = call,
    task = task,
    variables = variables,
    rules = {},
    phony = {},
    files = { words.last_name(file.path) },
    open_rules = {},
    open_conditions = 0,
  }, Makefile)
  makefile:read(file.text)
  if not goals[1] then goals = split(variables:expand(variables.values[".DEFAULT_GOAL"] or "")) end
  goals[1] = goals[1] or makefile.first_target
  for _, name in ipairs(makefile.files) do -- make first brings its own files up to date.
    if makefile.rules[name] then makefile:visit(name, 1) end
  end
  if command:flag("-n", "--just-print", "--dry-run", "--recon") then
    task.incomplete = true -- It still runs the lines that start with `+` or call make.
  else
    for _, goal in ipairs(goals) do
      makefile:visit(goal, 1)
    end
  end
  task.how = tasks.kind_of_all(goals)
  tasks.follow(call, file, task)
end
