-- Follows turbo's tasks into the packages' scripts, with the tasks that turbo.json has them depend on.
local comments = require "luahook.json_comments"
local lists = require "luahook.lists"
local monorepo = require "luahook.describe.tasks.monorepo"
local tasks = require "luahook.describe.tasks"

local MOST_TASKS <const> = 32

---@param command luahook.Command
---@param call luahook.Inspection
---@return table settings By a task's name.
local function read_settings(command, call)
  local top = require("luahook.describe.tasks.workspaces").top(command, call)
  local file = top and tasks.find_in(call, top.folder, "turbo.json turbo.jsonc")
  if not file then return {} end
  file.text = comments.blank(file.text)
  local content = tasks.content_of(file)
  return lists.as_table(content.tasks or content.pipeline)
end

---@param settings table
---@param task string
---@return any[]
local function needed_by(settings, task)
  local setting = settings[task] or settings[task:match "[^#]*$"]
  return lists.as_table(lists.as_table(setting).dependsOn)
end

---A task such as `api#build` names its package, and `^build` is that of the packages which it depends on. Any other
---belongs to the packages that were picked.
---@param command luahook.Command
---@param call luahook.Inspection
---@return table<string, string[]> names Of scripts, by their package. "^" stands for any, and "" for the picked ones.
local function scripts_by_package(command, call)
  local settings, queue, seen, by_package = read_settings(command, call), { table.unpack(call.arguments) }, {}, {}
  for position, task in ipairs(queue) do
    if position > MOST_TASKS then break end
    if type(task) == "string" and not seen[task] then
      seen[task] = true
      local package, name = task:match "^(.+)#(.*)"
      if not package then
        package, name = task:match "^(%^?)(.*)"
      end
      by_package[package] = by_package[package] or {}
      table.insert(by_package[package], name)
      if not command:flag "--only" then lists.extend(queue, needed_by(settings, (task:gsub("^%^", "")))) end
    end
  end
  return by_package
end

---@param command luahook.Command
---@param call luahook.Inspection
return function(command, call)
  local filters = command:values("-F", "--filter")
  -- Inside a package, turbo keeps to that one.
  local selectors = { [""] = filters[1] and filters or { "." }, ["^"] = {} }
  local by_package = scripts_by_package(command, call)
  for _, package in ipairs(lists.keys(by_package)) do
    monorepo.follow(command, call, selectors[package] or { package }, by_package[package], {})
  end
end
