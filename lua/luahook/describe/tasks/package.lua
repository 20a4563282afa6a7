-- Follows the scripts of a package.json, and the programs in node_modules, for npm, pnpm, yarn and bun.
local tasks = require "luahook.describe.tasks"
local words = require "luahook.describe.words"

local M = {}

---The tools with which a project is built and checked. Any other program in node_modules is `run:program`.
local DEVELOPMENT_TOOLS <const> = [[tsc vue-tsc eslint prettier biome oxlint vitest jest mocha playwright vite next
  turbo nx lerna astro esbuild webpack rimraf del-cli shx cross-env concurrently]]

local function workspaces() return require "luahook.describe.tasks.workspaces" end

---@param command luahook.Command
---@return boolean
local function is_for_workspaces(command)
  return command:flag("-w", "--workspace", "--workspace-root", "-F", "--filter")
    or command:flag("--workspaces", "--ws", "-r", "--recursive")
end

---The packages that the options of npm, pnpm, yarn or bun pick.
---@param command luahook.Command
---@param call luahook.Inspection
---@return luahook.describe.TaskFile[]
local function picked_packages(command, call)
  local selectors = command:values("-w", "--workspace", "-F", "--filter")
  if not selectors[1] and command:flag("-w", "--workspace-root") then return { workspaces().top(command, call) } end
  -- npm's `-ws` is not `-w s`.
  if words.among("-ws", table.concat(command.words, " ")) then selectors = {} end
  local files = workspaces().pick(command, call, selectors)
  if command:flag "--include-workspace-root" then files[#files + 1] = workspaces().top(command, call) end
  return files
end

---Runs a command in the folder of each package.
---@param call luahook.Inspection
---@param files luahook.describe.TaskFile[]
---@param given string[] A program and its arguments.
function M.run_in_each(call, files, given)
  for _, file in ipairs(given[1] and files or {}) do
    call:run_words(given, { folder = file.folder })
  end
end

---@param command luahook.Command
---@param call luahook.Inspection
---@param name string
---@return luahook.describe.TaskFile?
local function find_installed(command, call, name)
  if not name:find "^%w[%w._-]*$" then return nil end
  return tasks.find_nearest(command, call, ("node_modules/.bin/%s node_modules/%s/package.json"):format(name, name))
end

---Reports what starting the wrapped program adds to that program's own effects.
---@param command luahook.Command
---@param call luahook.Inspection
---@param given string[] The program and its arguments.
---@return boolean is_installed
local function add_installed(command, call, given)
  local name = given[1] or ""
  if is_for_workspaces(command) then
    call:unknown("runs in the folders of other packages", name)
    local text = not given[1] and command:value("-c", "--call")
    M.run_in_each(call, picked_packages(command, call), text and { "sh", "-c", text } or given)
  end
  local installed = find_installed(command, call, name)
  if not installed then return false end
  local is_tool = words.among(name, DEVELOPMENT_TOOLS)
  tasks.add_run(call, is_tool and (tasks.kind(name) or "build") or "program", installed.path)
  return true
end

---For `npx`, which fetches a program that the project does not have.
---@param command luahook.Command
---@param call luahook.Inspection
function M.fetch_or_execute(command, call)
  if not add_installed(command, call, call.arguments) then call:add "run:install" end
end

---For `pnpm exec`, which falls back on the programs of the system.
---@param command luahook.Command
---@param call luahook.Inspection
function M.execute(command, call) add_installed(command, call, call.arguments) end

---@param call luahook.Inspection
---@param file luahook.describe.TaskFile
---@return boolean
local function has_own_shell(call, file)
  local settings = tasks.find_in(call, file.folder, ".npmrc")
  return settings ~= nil and (settings.text:find "script%-shell" or settings.text:find "node%-options") ~= nil
end

---@param call luahook.Inspection
---@param file luahook.describe.TaskFile A package.json.
---@param scripts table Its scripts.
---@param name string
---@param arguments string[]
local function follow_one(call, file, scripts, name, arguments)
  local steps = {}
  for _, key in ipairs { "pre" .. name, name, "post" .. name } do
    local text = scripts[key]
    if type(text) == "string" then steps[#steps + 1] = key == name and tasks.with_arguments(text, arguments) or text end
  end
  local incomplete = has_own_shell(call, file)
  tasks.follow(call, file, { steps = steps, how = tasks.kind(name), arguments = arguments, incomplete = incomplete })
end

---pnpm takes a name between slashes for a regex.
---@param scripts table
---@param name string
---@return string[] names
local function scripts_named(scripts, name)
  local pattern = name:match "^/(.+)/$"
  if not pattern then return { type(scripts[name]) == "string" and name or nil } end
  local lists = require "luahook.lists"
  local is_valid, names = pcall(function()
    local regex = require("luahook").re(pattern)
    return lists.filter(
      lists.keys(scripts),
      function(each) return type(scripts[each]) == "string" and regex:test(each) end
    )
  end)
  return is_valid and names or {}
end

---@param call luahook.Inspection
---@param file luahook.describe.TaskFile? A package.json.
---@param name string
---@param arguments string[]
---@return boolean is_followed
function M.follow_in(call, file, name, arguments)
  if not file then return false end
  local scripts = tasks.scripts_of(file)
  local names = scripts_named(scripts, name)
  for _, each in ipairs(names) do
    follow_one(call, file, scripts, each, arguments)
  end
  return names[1] == name
end

---A task called `test` or `coverage` is not the program of that name.
---@param call luahook.Inspection
---@param name string
---@return boolean
function M.is_program(call, name)
  return call:describes(name) and (not tasks.kind(name) or words.among(name, DEVELOPMENT_TOOLS))
end

---@param command luahook.Command
---@param call luahook.Inspection
---@param name string
---@param arguments string[]
---@return boolean is_followed
local function follow_script(command, call, name, arguments)
  if is_for_workspaces(command) then
    for _, file in ipairs(picked_packages(command, call)) do
      M.follow_in(call, file, name, arguments)
    end
    return false
  end
  return M.follow_in(call, tasks.find_nearest(command, call, "package.json"), name, arguments)
end

---For npm, which runs nothing but scripts.
---@param command luahook.Command
---@param call luahook.Inspection
---@param name string?
---@param arguments string[]
function M.run_script(command, call, name, arguments)
  if not name then return call:add "read ./package.json" end
  if not follow_script(command, call, name, arguments) then tasks.add_unread(call, name, arguments) end
end

---For pnpm, yarn and bun, which start a program where there is no script of that name.
---@param command luahook.Command
---@param call luahook.Inspection
---@param given string[] The name and the words after it.
function M.run_script_or_program(command, call, given)
  local name = given[1]
  if not name then return call:add "read ./package.json" end
  local arguments = words.from(given, given[2] == "--" and 3 or 2)
  if follow_script(command, call, name, arguments) then return end
  if not M.is_program(call, name) then return tasks.add_unread(call, name, arguments) end
  local program = words.command(name, arguments)
  if not add_installed(command, call, program) then tasks.add_run(call, tasks.kind(name)) end
  call:run_words(program)
end

---A dry run still runs the package's own scripts.
---@param command luahook.Command
---@param call luahook.Inspection
function M.publish(command, call)
  local is_dry = command:flag "--dry-run"
    and not command:value "--dry-run"
    and call.arguments[#call.arguments] ~= "false"
  call:add(is_dry and "run" or "run, send:publish registry:npm")
end

return M
