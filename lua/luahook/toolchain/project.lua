-- What a project's own files say: which tasks it defines, which tools it names, and how each of those is started.
-- No search goes above the project.

local hook = require "luahook"
local lists = require "luahook.lists"

local LARGEST_MANIFEST <const> = 1 << 20

local MAKEFILES <const> = { "GNUmakefile", "makefile", "Makefile" }
local JUSTFILES <const> = { "justfile", "Justfile", ".justfile", "JUSTFILE" }

local NODE_LOCKFILES <const> = {
  { "pnpm-lock.yaml", "pnpm" },
  { "pnpm-workspace.yaml", "pnpm" },
  { "yarn.lock", "yarn" },
  { "bun.lock", "bun" },
  { "bun.lockb", "bun" },
  { "package-lock.json", "npm" },
}
local NODE_MANAGERS <const> = lists.set { "npm", "pnpm", "yarn", "bun" }

-- For each ecosystem: the folders in which a project keeps its programs, and the files that call for a launcher.
local LOCAL_PROGRAMS <const> = {
  node = { "node_modules/.bin" },
  python = { ".venv/bin", "venv/bin" },
  php = { "vendor/bin" },
}
local LAUNCHERS <const> = {
  node = { { ".pnp.cjs", "yarn run" } },
  python = {
    { "uv.lock", "uv run" },
    { "poetry.lock", "poetry run" },
    { "pdm.lock", "pdm run" },
    { "Pipfile.lock", "pipenv run" },
  },
  ruby = { { "Gemfile", "bundle exec" } },
}

---@class luahook.toolchain.project
local M = {}

---@param text string
---@return string[]
function M.words(text)
  local words = {}
  for word in text:gmatch "%S+" do
    words[#words + 1] = word
  end
  return words
end

---@param path string With its links resolved.
---@return string[] folders From the one that is or holds `path` up to the project. Empty for a path outside it.
function M.folders(path)
  local top, folders = hook.path.real(hook.project), {}
  local folder = (hook.fs.stat(path) or {}).type == "directory" and path or hook.path.resolve("..", path)
  while hook.path.inside(top, folder) do
    folders[#folders + 1] = folder
    if folder == top then break end
    folder = hook.path.resolve("..", folder)
  end
  return folders
end

---@param folder string
---@param name string
---@return boolean
function M.has(folder, name) return hook.fs.stat(folder .. "/" .. name) ~= nil end

---@type table<string, string>
local texts = {}

---A manifest, for finding ASCII words in it. Without its byte order mark and its NULs, UTF-16 serves for that too.
---@param folder string
---@param name string
---@return string text With LF around each line, and no comment lines. Empty where there is no such file.
function M.text(folder, name)
  local path = folder .. "/" .. name
  if not texts[path] then
    local bytes = M.has(folder, name) and hook.fs.read(path, LARGEST_MANIFEST) or ""
    local text = bytes:gsub("^[\128-\255]+", ""):gsub("\0", ""):gsub("\r\n?", "\n")
    texts[path] = ("\n" .. text .. "\n"):gsub("\n[ \t]*#[^\n]*", "")
  end
  return texts[path]
end

---@param folder string
---@param name string
---@return table object Empty where the file is missing or holds none.
function M.json(folder, name)
  local value = hook.json.decode(M.text(folder, name))
  return type(value) == "table" and value or {}
end

---Whether one of these files has the word, and not just as a part of another such as `eslint-config-prettier`.
---@param folder string
---@param names string[]
---@param word string
---@return boolean
function M.mentions(folder, names, word)
  local pattern = "%f[%w_-]" .. word:gsub("%p", "%%%0") .. "%f[^%w_-]"
  for _, name in ipairs(names) do
    -- isort has a profile that is called "black".
    if M.text(folder, name):gsub("profile%s*=[^\n]*", ""):find(pattern) then return true end
  end
  return false
end

---@param command string A program and its arguments.
---@param folder string Where it is to run.
---@param ecosystem string?
---@return string[]? argv
local function argv_of(command, folder, ecosystem)
  local words, folders = M.words(command), M.folders(folder)
  for _, above in ipairs(folders) do
    for _, programs in ipairs(LOCAL_PROGRAMS[ecosystem] or {}) do
      if M.has(above, programs .. "/" .. words[1]) then
        words[1] = ("%s/%s/%s"):format(above, programs, words[1])
        return words
      end
    end
    for _, launcher in ipairs(LAUNCHERS[ecosystem] or {}) do
      local launched = M.has(above, launcher[1]) and argv_of(launcher[2], above)
      if launched then return lists.extend(launched, words) end
    end
  end
  local is_in_folder = words[1]:find "^%./"
  if is_in_folder then words[1] = hook.path.resolve(words[1], folder) end
  return (is_in_folder or hook.fs.which(words[1])) and words or nil
end

---A command as this project starts it: its own copy of the program, else through its package manager, else from PATH.
---@param command string
---@param folder string
---@param ecosystem string?
---@return luahook.Tool
function M.tool(command, folder, ecosystem)
  return { name = command, argv = argv_of(command, folder, ecosystem), cwd = folder }
end

---@param folder string
---@return string program
local function node_manager(folder)
  for _, above in ipairs(M.folders(folder)) do
    local declared = tostring(M.json(above, "package.json").packageManager):match "^%a+"
    if NODE_MANAGERS[declared] then return declared end
    for _, lockfile in ipairs(NODE_LOCKFILES) do
      if M.has(above, lockfile[1]) then return lockfile[2] end
    end
  end
  return "npm"
end

---@param folder string
---@param manifest string
---@param task string
---@return boolean
local function has_script(folder, manifest, task)
  local text = M.text(folder, manifest)
  -- The package manager says what is wrong with a broken manifest, which must not pass for one without the task.
  if not hook.json.decode(text) then return text:find('"' .. task .. '"%s*:') ~= nil end
  local scripts = M.json(folder, manifest).scripts
  local script = type(scripts) == "table" and scripts[task]
  -- `npm init` writes a test script that only fails.
  return script ~= nil and script ~= false and script ~= "" and not tostring(script):find "no test specified"
end

---@param folder string
---@param names string[] Of which the program reads the first that is there.
---@param rule string A regex for the line that defines the task.
---@return boolean
local function has_rule(folder, names, rule)
  for _, name in ipairs(names) do
    if M.has(folder, name) then return hook.re(rule, "m"):test(M.text(folder, name)) end
  end
  return false
end

---The first of these tasks that the folder's Makefile or justfile defines.
---@param folder string
---@param tasks string[]
---@return luahook.Tool?
function M.recipe(folder, tasks)
  for _, task in ipairs(tasks) do
    local target = [[^(?:[^\s:=]++ ++)*]] .. task .. [[(?:\h++[^\s:=]++)*+\h*+:(?!:*=)]]
    if has_rule(folder, MAKEFILES, target) then return M.tool("make " .. task, folder) end
    -- Each parameter must be one that can be left out.
    local parameters = [[(?:\h++(?:\*\$?[\w-]++|[+$]*+[\w-]++=(?:"[^"\n]*+"|'[^'\n]*+'|[^\s:]++)))*+]]
    local recipe = "^@?" .. task .. parameters .. [[\h*+:(?!=)]]
    if has_rule(folder, JUSTFILES, recipe) then return M.tool("just " .. task, folder) end
  end
end

---The first of these tasks that the folder's package.json or composer.json defines.
---@param folder string
---@param tasks string[]
---@param ecosystem string? Look only in its manifest.
---@return luahook.Tool?
function M.script(folder, tasks, ecosystem)
  for _, task in ipairs(tasks) do
    if (ecosystem or "node") == "node" and has_script(folder, "package.json", task) then
      return M.tool(node_manager(folder) .. " run " .. task, folder)
    end
    if (ecosystem or "php") == "php" and has_script(folder, "composer.json", task) then
      return M.tool("composer run-script " .. task, folder)
    end
  end
end

-- The files in which a project names the tools that it uses.
M.MANIFESTS = {
  node = { "package.json" },
  python = M.words "pyproject.toml setup.cfg setup.py tox.ini Pipfile requirements.txt requirements-dev.txt \z
    requirements_dev.txt dev-requirements.txt requirements-test.txt requirements/dev.txt",
  php = { "composer.json" },
  ruby = { "Gemfile" },
  any = lists.extend(lists.extend({ ".pre-commit-config.yaml" }, MAKEFILES), JUSTFILES),
}

return M
