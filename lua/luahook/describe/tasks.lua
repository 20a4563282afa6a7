-- What all task runners share: which names mean the project's own build, test, lint or format, how the file of tasks is
-- found, and how a task's commands are handed to the walker.
local words = require "luahook.describe.words"

local M = {}

local MOST_STEPS <const> = 500

---The first word of a task's name says its kind. Tasks are often named after the tool that they start.
local KINDS <const> = {
  build = "build compile assemble all tsc",
  test = [[test tests spec specs unit unittest e2e coverage cov verify pytest jest vitest mocha playwright
    rspec phpunit pest]],
  lint = [[lint check checks typecheck typechecks types vet clippy analyse analyze biome oxlint eslint ruff mypy
    pyright flake8 pylint rubocop phpstan]],
  format = "format fmt prettier black isort",
}

---A later word of these makes it another task, as in `build-and-deploy` or `test:db:reset`.
local OTHER_WORK <const> = [[deploy publish release push upload ship sync install uninstall setup update upgrade
  reset drop destroy delete remove rm clean purge wipe prune migrate seed live staging remote disk out in]]

---@param name string
---@return string? how "build", "test", "lint" or "format", or nil for any other task.
function M.kind(name)
  if not name:find "^%a[%w:_./-]*$" or name:find "%.%." then return nil end
  local plain = name:lower():gsub("^type[:_-]check", "typecheck")
  local first, others = plain:match "^(%w+)(.*)"
  for word in others:gmatch "%w+" do
    if words.among(word, OTHER_WORK) then return nil end
  end
  for kind, names in pairs(KINDS) do
    if words.among(first, names) then return kind end
  end
end

---@param names string[]
---@return string? how The kind of the first task, provided that every task has one.
function M.kind_of_all(names)
  for _, name in ipairs(names) do
    if not M.kind(name) then return nil end
  end
  return names[1] and M.kind(names[1])
end

---@param call luahook.Inspection
---@param how string?
---@param file string?
function M.add_run(call, how, file) call:add(how and "run:" .. how or "run", file) end

---Reports a task whose commands cannot be read. Its arguments could point it at any code, so with some it has no kind.
---@param call luahook.Inspection
---@param name string
---@param arguments string[]
---@param file string?
function M.add_unread(call, name, arguments, file) M.add_run(call, not arguments[1] and M.kind(name) or nil, file) end

---An `inspect` function for runners whose operands are all names of tasks that luahook does not read.
---@param _ luahook.Command
---@param call luahook.Inspection
function M.add_named(_, call) M.add_run(call, M.kind_of_all(call.arguments)) end

---@class luahook.describe.TaskFile
---@field path string
---@field folder string
---@field text string With "\n" at the end of a line, however it was saved.

---@param call luahook.Inspection
---@param folder string
---@param names string The names to try, in order.
---@return luahook.describe.TaskFile?
function M.find_in(call, folder, names)
  for name in names:gmatch "%S+" do
    local path = folder:gsub("/$", "") .. "/" .. name
    local text = call:read_file(path)
    if text then return { path = path, folder = folder, text = (text:gsub("\r\n", "\n")) } end
  end
end

---@param folder string Absolute.
---@return string? parent
function M.parent(folder)
  if folder == "/" then return nil end
  return folder:match "^(.+)/" or "/"
end

---Looks in the command's folder, and then in each folder above it.
---@param command luahook.Command
---@param call luahook.Inspection
---@param names string
---@return luahook.describe.TaskFile?
function M.find_nearest(command, call, names)
  local folder = command.folder
  while folder do
    local file = M.find_in(call, folder, names)
    if file then return file end
    folder = M.parent(folder)
  end
end

---@param file luahook.describe.TaskFile
---@return table content Of a package.json or composer.json. It is empty if the file is broken.
function M.content_of(file)
  local is_decoded, content = pcall(require("luahook").json.decode, file.text)
  return is_decoded and type(content) == "table" and content or {}
end

---@param file luahook.describe.TaskFile
---@return table scripts
function M.scripts_of(file)
  local scripts = M.content_of(file).scripts
  return type(scripts) == "table" and scripts or {}
end

---@class luahook.describe.Task
---@field steps string[] Texts that each get a shell of their own.
---@field how string?
---@field arguments string[]? What "$@" stands for in the steps.
---@field incomplete boolean? Whether the task may do more than its steps.

---@param call luahook.Inspection
---@param file luahook.describe.TaskFile
---@param task luahook.describe.Task
function M.follow(call, file, task)
  local lines = {}
  for index = 1, math.min(#task.steps, MOST_STEPS) do
    lines[index] = ('sh -c -- %s sh "$@"'):format(words.quote(task.steps[index]))
  end
  call:run_shell(#lines == 1 and task.steps[1] or table.concat(lines, "\n"), {
    script = file.path,
    folder = file.folder,
    how = task.how,
    arguments = task.arguments,
    incomplete = task.incomplete or #task.steps > MOST_STEPS,
  })
end

---@param text string
---@param arguments string[]
---@return string text With the arguments at its end, which is where most runners put them.
function M.with_arguments(text, arguments)
  if not arguments[1] then return text end
  return (text:match "^.*%S" or "") .. ' "$@"'
end

---@param text string
---@return boolean is_shell_script False if its first line names an interpreter that is no shell.
function M.is_shell_script(text)
  local first_line = text:match "^#![^\n]*"
  return not first_line or words.among(first_line:match "[/ ](%l*sh)%f[^%w]" or "", "sh bash dash zsh")
end

return M
