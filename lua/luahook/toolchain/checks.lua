-- Finds the formatter or the linter for a file. A tool counts only if the project has chosen it, since any other would
-- impose a style that nobody asked for. Failing such a tool, the project's own task for all of its files is taken.

local files = require "luahook.native.files"
local hook = require "luahook"
local known_tools = require "luahook.toolchain.tools"
local lists = require "luahook.lists"
local project = require "luahook.toolchain.project"

local TASKS <const> = { format = { "format", "fmt" }, lint = { "lint" } }

-- A task is worth running after a change to code, and not to a document. The scripts of a package are for its language.
local CODE <const> = {
  node = lists.set(project.words "js jsx mjs cjs ts tsx mts cts vue svelte astro css scss"),
  php = { php = true },
  other = lists.set(
    project.words "py pyi rs go c h cc cpp cxx hh hpp m mm lua sh bash rb ex exs zig dart java kt kts \z
    scala swift cs fs hs ml clj erl pl r jl tf"
  ),
}

---@param folder string
---@param glob string?
---@return boolean
local function has_config(folder, glob)
  if not glob then return false end
  for name in pairs(files.list(folder) or {}) do
    if hook.path.match(glob, name) then return true end
  end
  return false
end

---Where a package lists its dependencies, a program that is not among them has come along with another.
---@param folder string
---@param program string
---@return boolean
local function is_installed_on_purpose(folder, program)
  if not project.has(folder, "node_modules/.bin/" .. program) then return false end
  local package = project.json(folder, "package.json")
  return not (package.dependencies or package.devDependencies or package.workspaces)
end

---@param known luahook.toolchain.Known
---@param program string
---@param folder string
---@return boolean
local function is_chosen(known, program, folder)
  if has_config(folder, known.configs) then return true end
  if known.ecosystem == "node" and is_installed_on_purpose(folder, program) then return true end
  return project.mentions(folder, project.MANIFESTS[known.ecosystem] or {}, program)
    or project.mentions(folder, project.MANIFESTS.any, program)
end

---A member of a workspace may leave it to the workspace.
---@param folder string
---@return string
local function rust_edition(folder)
  for _, above in ipairs(project.folders(folder)) do
    local edition = project.text(above, "Cargo.toml"):match "\n[ \t]*edition%s*=%s*[\"'](%d+)"
    if edition then return edition end
  end
  return "2015"
end

---@param known luahook.toolchain.Known
---@param command string
---@param folder string
---@param path string
---@return luahook.Tool
local function tool_for(known, command, folder, path)
  local tool = project.tool(command, folder, known.ecosystem)
  tool.name, tool.filter = command:match "^%S+ %l+" or command:match "^%S+", known.filter
  local below = hook.path.inside(folder, hook.path.resolve("..", path))
  local values = { FILE = path, FOLDER = "./" .. below, EDITION = known.filter and rust_edition(folder) }
  tool.argv = tool.argv and lists.map(tool.argv, function(word) return values[word] or word end)
  return tool
end

---@param role "format"|"lint"
---@param path string
---@param ending string
---@return luahook.Tool? tool One that is installed, or else the first that is chosen.
local function single_file_tool(role, path, ending)
  local candidates = lists.filter(
    known_tools,
    function(known) return known[role] and lists.set(project.words(known.endings))[ending] end
  )
  local missing
  for _, folder in ipairs(project.folders(path)) do
    for _, known in ipairs(candidates) do
      local chosen = is_chosen(known, known[role]:match "%S+", folder)
      local tool = (chosen or known.needs_no_choice) and tool_for(known, known[role], folder, path)
      if tool and tool.argv then return tool end
      -- Another formatter would give the file another style.
      if tool and role == "format" then return tool end
      missing = missing or chosen and tool or nil
    end
  end
  return missing
end

---@param role "format"|"lint"
---@param path string
---@param ending string
---@return luahook.Tool?
local function task(role, path, ending)
  local ecosystem = CODE.node[ending] and "node" or CODE.php[ending] and "php" or CODE.other[ending] and "other"
  if not ecosystem then return nil end
  for _, folder in ipairs(project.folders(path)) do
    local tool = project.script(folder, TASKS[role], ecosystem) or project.recipe(folder, TASKS[role])
    if tool then return tool end
  end
end

---@param role "format"|"lint"
---@param path string With its links resolved.
---@return luahook.Tool?
return function(role, path)
  local ending = (path:match "%.([^./]+)$" or ""):lower()
  local tool = single_file_tool(role, path, ending)
  if tool and tool.argv then return tool end
  return task(role, path, ending) or tool
end
