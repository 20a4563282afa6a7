-- Follows the tasks of mise, from its TOML file and from the folders of task scripts. mise also sets up tools and
-- variables, and merges several files, so a task always stays a `run` effect.
local tasks = require "luahook.describe.tasks"
local words = require "luahook.describe.words"

local SETTINGS_FILES <const> = "mise.toml .mise.toml .config/mise.toml .config/mise/config.toml mise/config.toml"
local SCRIPT_FOLDERS <const> =
  "mise-tasks/NAME .mise-tasks/NAME .mise/tasks/NAME .config/mise/tasks/NAME mise/tasks/NAME"
local MOST_TASKS <const> = 32

---@class luahook.describe.Mise
---@field call luahook.Inspection
---@field file luahook.describe.TaskFile
---@field defined table<string, any> The `tasks` of the file.
---@field steps string[]
---@field seen table<string, boolean>
---@field count integer
local Mise = {}
Mise.__index = Mise

---@param value any
---@return any[]
local function as_list(value) return type(value) == "table" and value or { value } end

---@param name string
---@return table? definition
function Mise:definition_of(name)
  local found = self.defined[name]
  if found then return (type(found) ~= "table" or found[1]) and { run = found } or found end
  for _, definition in pairs(self.defined) do
    for _, alias in ipairs(as_list(type(definition) == "table" and definition.alias or nil)) do
      if alias == name then return definition end
    end
  end
  if not name:find "^[%w:_-]+$" then return nil end
  local path = name:gsub(":", "/")
  local places = SCRIPT_FOLDERS:gsub("NAME", path) .. " " .. SCRIPT_FOLDERS:gsub("NAME", path .. "/_default")
  local script = tasks.find_in(self.call, self.file.folder, places)
  if not script then return nil end
  local depends = require("luahook.toml").decode(script.text:match "\n# ?%[?MISE%]? +(depends *=[^\n]*)" or "")
  return { file = script.path, depends = depends.depends }
end

---@param definition table
---@param text string
function Mise:add_step(definition, text)
  local folder = type(definition.dir) == "string" and "cd " .. words.quote(definition.dir) .. " || exit\n" or ""
  local step = (folder .. text):gsub("{{ *config_root *}}", function() return self.file.folder end)
  table.insert(self.steps, (step:gsub("{[{%%][^{}]*[%%}]}", "\0")))
end

---@param file any
---@return string? text Nil unless the file is a shell script.
function Mise:text_that_runs(file)
  if type(file) ~= "string" then return nil end
  local path = file:find "^/" and file or self.file.folder .. "/" .. file
  local script = self.call:read_file(path)
  if script and tasks.is_shell_script(script) then return "sh " .. words.quote(path) end
end

---@param name any
---@param arguments string[]
---@return boolean sees_arguments Whether the steps show where the arguments go.
function Mise:visit(name, arguments)
  if type(name) ~= "string" or self.seen[name] or self.count >= MOST_TASKS then return false end
  self.seen[name], self.count = true, self.count + 1
  local definition = self:definition_of(name)
  if not definition then return false end
  for _, key in ipairs { "depends", "depends_post" } do
    for _, dependency in ipairs(as_list(definition[key])) do
      self:visit(type(dependency) == "table" and dependency.task or dependency, {})
    end
  end
  local scripts = as_list(definition.run or self:text_that_runs(definition.file))
  local sees_arguments = false
  for index, script in ipairs(scripts) do
    sees_arguments = type(script) == "string" and tasks.is_shell_script(script) and not definition.shell
    if sees_arguments then
      local gets_arguments = index == #scripts and not script:find "^#!"
      self:add_step(definition, gets_arguments and tasks.with_arguments(script, arguments) or script)
    elseif type(script) == "table" then
      for _, other in ipairs(as_list(script.tasks or script.task)) do
        self:visit(other, {})
      end
    end
  end
  return sees_arguments and not definition.usage
end

---@param command luahook.Command
---@param call luahook.Inspection
---@param given string[] The name of one task, and its arguments.
local function run_task(command, call, given)
  local name, arguments = given[1] or "default", words.from(given, given[2] == "--" and 3 or 2)
  local file = tasks.find_nearest(command, call, SETTINGS_FILES)
  if not file then return tasks.add_unread(call, name, arguments) end
  local settings, broken_line = require("luahook.toml").decode(file.text)
  if broken_line then return tasks.add_unread(call, name, arguments, file.path) end
  local defined = type(settings.tasks) == "table" and settings.tasks or {}
  local mise = setmetatable({ call = call, file = file, defined = defined, steps = {}, seen = {}, count = 0 }, Mise)
  local sees_arguments = mise:visit(name, arguments)
  local how = (sees_arguments or not arguments[1]) and tasks.kind(name) or nil
  tasks.follow(call, file, { steps = mise.steps, how = how, arguments = arguments, incomplete = true })
end

---@param command luahook.Command
---@param call luahook.Inspection
return function(command, call)
  local given = {}
  for _, word in ipairs(call.arguments) do
    if word == ":::" then
      run_task(command, call, given)
      given = {}
    else
      given[#given + 1] = word
    end
  end
  run_task(command, call, given)
end
