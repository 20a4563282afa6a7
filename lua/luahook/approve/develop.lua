-- What the level `develop` adds: the project's own tasks, changes to files that undo can take back, and commits.
local hook = require "luahook"

local M = {}

local TASKS <const> = { build = true, test = true, lint = true, format = true }

---Where a project keeps the tools that it has installed, and the scripts that start its build tool.
local TOOL_PLACES <const> = {
  "/node_modules/%.bin/[^/]+$",
  "/%.?venv/bin/[^/]+$",
  "/vendor/bin/[^/]+$",
  "/gradlew$",
  "/mvnw$",
}

---@param call luahook.approve.Call
---@param folder string?
---@return boolean
local function is_own_folder(call, folder)
  local below = folder and hook.path.inside(call.project, hook.path.real(folder))
  return below ~= nil and not ("/" .. below .. "/"):find "/node_modules/"
end

---@param call luahook.approve.Call
---@param effect luahook.Effect
---@return string? problem
local function judge_place(call, effect)
  local command = effect.command --[[@as luahook.Command]]
  local fallback = command.fallback_folder
  if not is_own_folder(call, command.folder) or fallback and not is_own_folder(call, fallback) then
    return "runs outside the project's own folders"
  end
  if effect.resource or effect.path and not hook.path.inside(call.project, hook.path.real(effect.path)) then
    return "is not the project's own code"
  end
end

---@class luahook.approve.Runs What one command runs.
---@field tasks table<string, true> By `how`.
---@field scripts luahook.Effect[] Those that were followed.

---@type table<luahook.approve.Call, table<luahook.Command, luahook.approve.Runs>>
local known_runs = setmetatable({}, { __mode = "k" })

---@param call luahook.approve.Call
---@param command luahook.Command?
---@return luahook.approve.Runs
local function runs_of(call, command)
  if not known_runs[call] then
    local all = {}
    for _, effect in ipairs(call.effects) do
      local owner = (effect.kind == "run" or effect.how == "code") and effect.command
      if owner then
        all[owner] = all[owner] or { tasks = {}, scripts = {} }
        if effect.kind == "read" then table.insert(all[owner].scripts, effect) end
        if TASKS[effect.how] then all[owner].tasks[effect.how] = true end
      end
    end
    known_runs[call] = all
  end
  return known_runs[call][command] or { tasks = {}, scripts = {} }
end

---Whether the file is a described tool, such as .venv/bin/pytest, that is asked for one of the project's tasks.
---@param call luahook.approve.Call
---@param effect luahook.Effect
---@return boolean
local function is_installed_tool(call, effect)
  if not effect.path or not next(runs_of(call, effect.command).tasks) then return false end
  for _, place in ipairs(TOOL_PLACES) do
    if effect.path:find(place) then return true end
  end
  return false
end

---Whether the effect comes from a task that runs just as the project wrote it. An argument could point it at any code.
---@param call luahook.approve.Call
---@param effect luahook.Effect
---@return boolean
local function is_in_unchanged_task(call, effect)
  local outermost
  local command = effect.script and effect.command
  while command do
    command = command.parent
    local scripts = runs_of(call, command).scripts
    if scripts[1] then outermost = scripts end
  end
  for _, script in ipairs(outermost or {}) do
    local is_unchanged = TASKS[script.task] and not script.has_arguments
    local is_tool = script.task == "program" and is_installed_tool(call, script)
    if not (is_unchanged or is_tool) or judge_place(call, script) then return false end
  end
  return outermost ~= nil
end

---What a task could as well do in code that nobody reads.
---@param effect luahook.Effect
---@return boolean
local function is_usual_in_task(effect)
  if effect.kind == "unknown" then return true end
  if effect.kind == "run" then return effect.how ~= "install" and not effect.unseen end
  if effect.kind ~= "read" then return false end
  if effect.resource then return effect.how == "use" and effect.resource:find "^environment:" ~= nil end
  return not effect.path or effect.how == "code"
end

---@param call luahook.approve.Call
---@param effect luahook.Effect A `run`, or the reading of a script.
---@return string? problem
local function judge_code(call, effect)
  local how = effect.kind == "run" and effect.how or effect.task
  if how == "install" then return "fetches code from a registry" end
  local is_permitted = TASKS[how] or how == "program" and is_installed_tool(call, effect)
  if not is_permitted then return "runs code that is not the project's build, test, lint or format" end
  return judge_place(call, effect)
end

---@param call luahook.approve.Call
---@param effect luahook.Effect
---@return string? problem
local function judge_change(call, effect)
  if effect.how == "skip" then return "would be skipped" end
  if effect.how == "rewrite" then return "would be rewritten" end
  local is_staging = effect.resource == "git:index" and effect.how == "stage"
  local is_commit = effect.resource == "git:history" and effect.how == "commit"
  if not is_staging and not is_commit then return "would change, and not by `git add` or `git commit`" end
  return require("luahook.approve.repository").judge(call, effect)
end

---@param call luahook.approve.Call
---@param effect luahook.Effect
---@return string? problem
function M.judge(call, effect)
  if is_usual_in_task(effect) and is_in_unchanged_task(call, effect) then return nil end
  if effect.kind == "run" or effect.how == "code" then return judge_code(call, effect) end
  if effect.kind == "change" then return judge_change(call, effect) end
  if effect.kind == "write" or effect.kind == "delete" then
    local tasks = runs_of(call, effect.command).tasks
    return require("luahook.approve.writes").judge(call, effect, tasks.format or tasks.lint)
  end
  return call:judge_at_read_level(effect)
end

return M
