-- hook.script: makes a handler of a program that was written as a hook of the client. The host calls every such
-- handler's `start` before any one's `run`, so that the programs run side by side.

local bridge = require "luahook.native.bridge"
local hook = require "luahook"
local native = require "luahook.native.script"
local programs = require "luahook.native.programs"

-- The variables that the client fills in where there is no shell to do it.
local FILLED_IN <const> = { "CLAUDE_PROJECT_DIR", "CLAUDE_PLUGIN_ROOT", "CLAUDE_PLUGIN_DATA" }

---@class (private) luahook.script.Launch
---@field input string
---@field task luahook.script.Task

---@param path string Relative.
---@param folder string
---@return string? project Where that folder lacks the file: the project that has it, or its main checkout.
local function project_with(path, folder)
  if hook.fs.stat(folder .. "/" .. path) then return nil end
  local repository = require("luahook.native.files").repository(hook.project)
  for _, project in ipairs { hook.project, repository and repository.main } do
    if hook.fs.stat(project .. "/" .. path) then return project end
  end
end

---The client names the folder in which the session started, which may be a subfolder or a worktree.
---@param command string
---@return string
local function project_for(command)
  local named = os.getenv "CLAUDE_PROJECT_DIR" or ""
  if named == "" then return hook.project end
  local path = command:match 'CLAUDE_PROJECT_DIR[}"]*/([%w_./-]+)'
  return path and project_with(path, named) or named
end

---A program starts in the agent's folder, where a script that is named from the project is lost after a `cd`.
---@param word string
---@return string? path Absolute, if the word is such a name.
local function path_from_project(word)
  if not word:find "^[%w_.][%w_./-]*$" or not word:find "[./]%w" then return nil end
  local project = project_with(word, hook.cwd)
  return project and project .. "/" .. word
end

---@param command string
---@return string[] argv
local function shell_argv(command)
  local function anchor(word)
    local path = path_from_project(word)
    return path and hook.shell.quote(path)
  end
  -- The script is the first word, or follows an interpreter such as `python3` or `uv run`.
  local start, rest = command:match "^([^;&|\n'\"]*)(.*)$"
  return { "/bin/sh", "-c", start:gsub("%S+", anchor, 3) .. rest }
end

---@param script luahook.Script
---@param project string
---@return string[] argv
local function plain_argv(script, project)
  local values = {}
  for _, name in ipairs(FILLED_IN) do
    values[name] = os.getenv(name)
  end
  values.CLAUDE_PROJECT_DIR = project
  local argv = {}
  for index, word in ipairs(script) do
    argv[index] = index <= 3 and path_from_project(word) or word:gsub("%${([%w_]+)}", values)
  end
  return argv
end

---@param script luahook.Script
---@return string command As the client shows it.
local function command_of(script) return script.shell or table.concat(script, " ") end

---@param script luahook.Script
---@param event table
---@return string
local function input_for(script, event)
  -- Only a hook that asks for Bash by name gets another shell tool as Bash.
  return native.input(script.matcher == "Bash" and event.tool_name or nil)
end

---A script that can stop a call is run all the same, since the client lets the call through if its own run fails.
---@param script luahook.Script
---@param event table
---@return boolean
local function is_left_to_client(script, event)
  local rules = native.rules()
  if event.client ~= "claude" or rules.can_approve then return false end
  return require "luahook.script.twin"(script, rules.event)
end

---@param script luahook.Script
---@param event table
---@return luahook.script.Launch? launch Nil where the script is not to run.
local function launch(script, event)
  if is_left_to_client(script, event) then return nil end
  if script.only_if and not require("luahook.script.rule").matches(script.only_if, event) then return nil end
  local project, input = project_for(command_of(script)), input_for(script, event)
  local argv = script.shell and shell_argv(script.shell) or plain_argv(script, project)
  -- The agent may have deleted the folder that it is in.
  local folder = hook.fs.stat(hook.cwd) and hook.cwd or hook.project
  local task, problem = programs.start(argv, { cwd = folder, stdin = input, env = { CLAUDE_PROJECT_DIR = project } })
  if not task then error(problem, 0) end
  return { input = input, task = task }
end

---@param script luahook.Script
---@param task luahook.script.Task
---@return table? reply
local function collect(script, task)
  local rules = native.rules()
  local first_line = task:wait_for_line():match "^[^\n]*\n?"
  local announcement = first_line:find '"async"' and hook.json.decode(first_line)
  local goes_to_background = type(announcement) == "table" and announcement.async == true
  if goes_to_background and not rules.is_async then
    bridge.warn "its program went into the background, where its answer is not read; move the handler under async/"
    return task:release()
  end

  local result = task:finish()
  if goes_to_background then result.stdout = result.stdout:sub(#first_line + 1) end
  if result.ok and result.stdout == "" then return nil end
  return require "luahook.script.answer"(result, command_of(script), rules)
end

---Another script has rewritten the call since this one was started. It cannot approve a call that it has not seen, and
---its own rewrite would undo the other's. For that it is run once more.
---@param script luahook.Script
---@param event table
---@param reply table
---@return table? reply
local function bring_up_to_date(script, event, reply)
  local fields = require "luahook.script.fields"
  if not fields.rewrites(reply) then return fields.without_approval(reply) end
  local again = launch(script, event)
  return again and collect(script, again.task) or fields.refusal(reply)
end

---@param script luahook.Script
local function check_arguments(script)
  if type(script) ~= "table" or (script[1] == nil) == (script.shell == nil) then
    error('script takes a program and its arguments, as in { "python3", "check.py" }, or { shell = "a command" }', 3)
  end
  for key, value in pairs(script) do
    local is_text = math.type(key) == "integer" or key == "shell" or key == "only_if"
    if is_text and type(value) ~= "string" then
      error(("script: `%s` must be a string, not a %s"):format(key, type(value)), 3)
    end
  end
  if script.run ~= nil then error("script takes no `run`, as the program takes its place", 3) end
  local problem = script.only_if and require("luahook.script.rule").problem(script.only_if)
  if problem then error("script: `only_if` " .. problem, 3) end
end

---@param script luahook.Script
---@return table handler
return function(script)
  check_arguments(script)
  local is_in_pack = bridge.ask ~= nil
  if is_in_pack then
    error("a pack cannot use `script`; start the program with `hook.run`, under the `run` grant", 2)
  end
  local handler = {}
  for key, value in pairs(script) do
    if math.type(key) ~= "integer" and key ~= "shell" and key ~= "only_if" then handler[key] = value end
  end

  local started ---@type luahook.script.Launch?
  function handler.start(event) started = started or launch(script, event) end

  function handler.run(event)
    local running = started or launch(script, event)
    started = nil
    local reply = running and collect(script, running.task)
    if not (running and reply) or running.input == input_for(script, event) then return reply end
    return bring_up_to_date(script, event, reply)
  end

  return handler
end
